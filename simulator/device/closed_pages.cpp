#include "closed_pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

namespace warpsim {
namespace {

void protect(engine::Address start, size_t bytes, bool closed) {
    mprotect(engine::pointer_to(start), bytes, closed ? PROT_NONE : PROT_READ | PROT_WRITE);
}

}  // namespace

void ClosedPages::add(engine::Address start, Span span) {
    if (is_closed_) protect(start, span.bytes, true);
    spans_[start] = std::move(span);
}

void ClosedPages::remove(engine::Address start) {
    if (!spans_.contains(start)) return;
    if (is_closed_) let_host_into(start);
    spans_.erase(start);
}

const std::pair<const engine::Address, ClosedPages::Span>* ClosedPages::find(
    engine::Address address) const {
    const engine::Address page = address - address % sysconf(_SC_PAGESIZE);
    auto found = spans_.upper_bound(page);
    if (found == spans_.begin()) return nullptr;
    --found;
    return page - found->first < found->second.bytes ? &*found : nullptr;
}

void ClosedPages::begin_use() {
    ++users_;
    if (is_closed_) protect_all(false);
}

void ClosedPages::close() {
    if (users_ == 0 && !is_closed_) protect_all(true);
}

void ClosedPages::let_host_into(engine::Address start) const {
    protect(start, spans_.at(start).bytes, false);
}

// Allocations mostly lie side by side, and then one call does for all of them.
void ClosedPages::protect_all(bool closed) {
    spent_ -= __warpsim_clock();
    for (auto next = spans_.begin(); next != spans_.end();) {
        const engine::Address start = next->first;
        engine::Address end = start + next->second.bytes;
        while (++next != spans_.end() && next->first == end) end += next->second.bytes;
        protect(start, end - start, closed);
    }
    is_closed_ = closed;
    spent_ += __warpsim_clock();
}

}  // namespace warpsim
