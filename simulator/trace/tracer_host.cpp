// What the tracer does as the host allocates, copies, waits and uses memory.

#include "runtime/status.hpp"
#include "tracer.hpp"

namespace warpsim::trace {

using engine::address_of;

// A question whose answer is ignored waits for nothing.
static bool is_ignored_query() {
    const HostSite* here = __warpsim_site;
    return here != nullptr && here->drops_status && std::string_view(here->call).ends_with("Query");
}

Work& Tracer::work() {
    thread_local Work& issued = *new Work;  // A static destructor may still issue some.
    return issued;
}

void Tracer::guard_shadows(const CompiledFile& file) {
    for (const CompiledShadow* shadow = file.shadows; shadow->name != nullptr; ++shadow) {
        pages_.add(address_of(shadow->address),
                   {.bytes = shadow->bytes, .variable = ir::plain_name(shadow->name)});
    }
}

Symbol Tracer::on_device(Symbol symbol) {
    const std::lock_guard lock(heap::mutex());
    const Symbol found = Device::on_device(symbol);
    if (found.address != symbol.address && found.address != nullptr)
        pages_.add(address_of(found.address), {found.bytes});
    return found;
}

void Tracer::allocated(void* start, size_t bytes, heap::Kind kind, heap::Rows rows) {
    Device::allocated(start, bytes, kind, rows);
    // The checker does not see what is written to an allocation of the second run's.
    if (kind != heap::Kind::registered && !is_counting_)
        Shadow::of(*program_.memory.find(address_of(start))).written.reset(bytes);
    if (kind == heap::Kind::managed || kind == heap::Kind::pinned)
        std::fill_n(static_cast<std::uint64_t*>(start), bytes / 8 + 1, untouched);
}

void Tracer::begin_work(Stream stream) {
    const std::lock_guard lock(heap::mutex());
    Device::begin_work(stream);
    const bool is_named = __warpsim_site != nullptr && __warpsim_site->call != nullptr;
    work() = {stream, host_checker_.current_line(), is_named ? __warpsim_site->call : "a call"};
}

void Tracer::end_work() {
    const std::lock_guard lock(heap::mutex());
    for (const Footprint& footprint : work().footprints) {
        const Region* region = program_.memory.find(footprint.region);
        if (region != nullptr && region->host_can_use()) shares_memory_ = true;
    }
    host_checker_.add(std::move(work()));
    Device::end_work();
}

// The host's ordinary memory has no region. A card reads or writes that before the call returns.
void Tracer::add_footprint(Region* region, Operation operation, const void* start, size_t bytes) {
    if (region == nullptr) return;
    auto& footprints = work().footprints;
    auto known = std::ranges::find(footprints, operation, &Footprint::operation);
    if (known == footprints.end())
        known = footprints.insert(known, {region->start, region->name, operation});
    known->append({address_of(start), address_of(start) + bytes});
}

// A copy of bytes that nothing wrote is no fault, but the copies are not written either.
void Tracer::wrote(void* to, const void* from, size_t bytes) {
    const std::lock_guard lock(heap::mutex());
    Region* target = program_.memory.find(address_of(to));
    Region* source = program_.memory.find(address_of(from));
    add_footprint(target, Operation::store, to, bytes);
    add_footprint(source, Operation::load, from, bytes);
    if (source != nullptr && !source->host_can_use() &&
        (target == nullptr || target->host_can_use()))
        tell_watch("device memory is copied to the host");
    if (target == nullptr || !target->holds(address_of(to), bytes)) return;
    WrittenBytes& written = Shadow::of(*target).written;
    const size_t offset = address_of(to) - target->start;
    const bool within_device =
        source != nullptr && source->kind == Region::Kind::device && target->kind == source->kind;
    if (!within_device ||
        !Shadow::of(*source).written.any(address_of(from) - source->start, bytes, false)) {
        return bytes == target->bytes ? written.set_all() : written.set(offset, bytes);
    }
    for (size_t i = 0; i < bytes; ++i) {
        written.set(offset + i, 1,
                    Shadow::of(*source).written.any(address_of(from) - source->start + i, 1));
    }
}

void Tracer::changes_owner(const void* start, bool frees) {
    const std::lock_guard lock(heap::mutex());
    Region* region = program_.memory.find(address_of(start));
    add_footprint(region, Operation::store, start, region != nullptr ? region->bytes : 0);
    work().frees = frees;
}

void Tracer::ran_unseen() {
    const std::lock_guard lock(heap::mutex());
    for (auto& [start, region] : program_.memory.regions()) {
        if (region.kind == Region::Kind::device) Shadow::of(region).written.set_all();
    }
}

void Tracer::recorded(cudaEvent_t event, Stream stream) {
    const std::lock_guard lock(heap::mutex());
    host_checker_.order.record(event, stream);
}

void Tracer::stream_waits(Stream stream, cudaEvent_t event) {
    const std::lock_guard lock(heap::mutex());
    host_checker_.order.make_wait(stream, event);
}

void Tracer::host_waits(Stream stream) {
    const std::lock_guard lock(heap::mutex());
    if (!is_ignored_query()) host_checker_.order.finish(stream);
}

void Tracer::host_waits(cudaEvent_t event) {
    const std::lock_guard lock(heap::mutex());
    if (!is_ignored_query()) host_checker_.order.finish(event);
}

void Tracer::host_waits() {
    const std::lock_guard lock(heap::mutex());
    host_checker_.order.finish_all();
}

void Tracer::reads_time(cudaEvent_t event) {
    const std::lock_guard lock(heap::mutex());
    host_checker_.check_time(event);
}

void Tracer::destroys(cudaTextureObject_t texture) {
    const std::lock_guard lock(heap::mutex());
    host_checker_.check_destroying(texture);
}

void Tracer::frees_at_once(const void* start) {
    const std::lock_guard lock(heap::mutex());
    host_checker_.check_freeing(address_of(start));
}

void Tracer::check_ending() {
    const std::lock_guard lock(heap::mutex());
    if (sticky_error() == cudaSuccess) host_checker_.check_ending();
}

void Tracer::check_use(const void* address, size_t bytes, HostUse use) {
    const std::lock_guard lock(heap::mutex());
    if (bytes == by_library) {
        // The library may pass it on to the system, which meets a closed page with no signal.
        const heap::Kind kind = heap::locate(address).kind;
        if (use == HostUse::frees && kind != heap::Kind::unknown &&
            kind != heap::Kind::registered) {
            if (const auto* closed = pages_.find(address_of(address)))
                pages_.let_host_into(closed->first);
            return host_checker_.freed_as_its_own();
        }
        if (explains_fault(address)) return;
    }
    host_checker_.check_use(address_of(address), bytes == by_library ? 1 : bytes, use);
    if (host_checker_.order.is_idle()) shares_memory_ = false;
}

// This runs in a signal handler, but the code that was interrupted is the user's, at a plain
// access.
bool Tracer::explains_fault(const void* address) {
    const std::lock_guard lock(heap::mutex());
    const auto* found = pages_.find(address_of(address));
    if (found == nullptr) return false;
    tell_watch("host code reads or writes device memory, which only a launched kernel can");
    host_checker_.used_device_memory(found->second);
    pages_.let_host_into(found->first);
    return true;
}

void Tracer::tell_watch(const std::string& sentence) {
    const auto report = std::exchange(host_watch, nullptr);
    if (report == nullptr) return;
    const std::string place = spell_place(hosts_place());
    report((place + (place.empty() ? "" : ": ") + sentence).c_str());
}

}  // namespace warpsim::trace
