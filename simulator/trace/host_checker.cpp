#include "host_checker.hpp"

#include "elements.hpp"

namespace warpsim::trace {
namespace {

std::string name_of_stream(Stream stream) {
    const std::string number = std::to_string(stream.number);
    switch (stream.kind) {
        case Stream::Kind::legacy:
            return "the default stream";
        case Stream::Kind::per_thread:
            return "a host thread's own stream";
        default:
            return (stream.kind == Stream::Kind::blocking ? "stream " : "non-blocking stream ") +
                   number;
    }
}

std::string name_of_work(const Work& work) {
    return work.kernel.empty() ? work.call : "kernel " + work.kernel;
}

std::string name_of_byte(const Footprint& footprint, Address address) {
    return "byte " + std::to_string(address - footprint.region) + " of " + footprint.name;
}

const char* progressive(Operation operation) {
    return operation == Operation::load ? "reading it" : "writing it";
}

constexpr const char* event_fix =
    "Put both in one stream; or call cudaEventRecord after the first, and only then "
    "cudaStreamWaitEvent before the second.";
constexpr const char* default_stream_fix =
    "The default stream and a non-blocking one do not wait for each other: put both in one stream, "
    "or call cudaStreamSynchronize on the first one's stream before the second.";

}  // namespace

LineId HostChecker::line_of(Site site) {
    return site.file != nullptr ? program_.line_id({site.file, site.line}) : 0;
}

std::string HostChecker::name_of(const Work& work, LineId seen_from) const {
    std::string what = name_of_work(work);
    if (work.line == 0) return what;
    return what + (work.kernel.empty() ? ", called at " : ", launched at ") +
           findings_.where(work.line, seen_from) + ",";
}

bool HostChecker::check_pair(const Work& now, const Work& earlier) {
    for (const Footprint& mine : now.footprints) {
        for (const Footprint& theirs : earlier.footprints) {
            const std::optional<Address> address = theirs.clash(mine);
            if (!address) continue;
            // A launch has the better name for memory: that of the kernel's parameter.
            const Footprint& named = now.kernel.empty() ? theirs : mine;
            const std::string deed = now.frees
                                         ? " frees " + named.name
                                         : verb(mine.operation) + name_of_byte(named, *address);
            const bool has_default = now.stream.kind == Stream::Kind::legacy ||
                                     earlier.stream.kind == Stream::Kind::legacy;
            findings_.add_for_host(now.frees ? "missing-sync" : "race", now.line, earlier.line,
                                   now.kernel.empty() ? earlier.kernel : now.kernel,
                                   "in " + name_of_stream(now.stream) + ", " + name_of_work(now) +
                                       deed + ", while " + name_of(earlier, now.line) +
                                       " may still be " + progressive(theirs.operation) + " in " +
                                       name_of_stream(earlier.stream),
                                   has_default ? default_stream_fix : event_fix);
            return true;
        }
    }
    return false;
}

void HostChecker::add(Work work) {
    order.add(std::move(work),
              [&](const Work& now, const Work& earlier) { return check_pair(now, earlier); });
}

// One missing wait is one mistake, so from here on the work counts as finished.
void HostChecker::too_soon(const std::string& deed, const Work& work, const char* verb,
                           const char* fix) {
    const LineId line = current_line();
    findings_.add_for_host("missing-sync", line, work.line, work.kernel,
                           "the host " + deed + ", while " + name_of(work, line) +
                               " may still be " + verb + "; nothing has waited for it",
                           fix);
    order.finish(work.stream);
}

void HostChecker::check_use(Address address, size_t bytes, HostUse use) {
    const Operation operation =
        use == HostUse::writes || use == HostUse::frees ? Operation::store : Operation::load;
    if (bytes == 0 || !order.may_clash(operation, {address, address + bytes})) return;
    const Region* region = program_.memory.find(address);
    if (region == nullptr || !region->host_can_use()) return;
    const Footprint* theirs = nullptr;
    std::optional<Address> clash;
    const Work* work = order.find([&](const Work& earlier) {
        return std::ranges::any_of(earlier.footprints, [&](const Footprint& footprint) {
            theirs = &footprint;
            clash = footprint.clash(operation, {address, address + bytes});
            return clash.has_value();
        });
    });
    if (!clash) return;
    if (use == HostUse::polls) return order.finish(work->stream);
    too_soon(verb(operation) + 1 + name_of_byte(*theirs, *clash), *work,
             progressive(theirs->operation),
             work->kernel.empty()
                 ? "An asynchronous call returns before its work is done: call "
                   "cudaStreamSynchronize on its stream before the host uses the memory."
                 : "A launch returns before its kernel has run: call cudaDeviceSynchronize() "
                   "before the host uses the memory.");
}

void HostChecker::check_time(cudaEvent_t event) {
    if (order.is_finished(event)) return;
    findings_.add_for_host("missing-sync", current_line(), 0, "",
                           "the host asks for the time of an event that nothing has waited for; a "
                           "card answers cudaErrorNotReady, and gives no time",
                           "Call cudaEventSynchronize on the second event first.");
    order.finish(event);
}

void HostChecker::check_destroying(cudaTextureObject_t texture) {
    if (const Work* work =
            order.find([&](const Work& w) { return w.textures.contains(texture); })) {
        too_soon("destroys a texture or surface object", *work, "using it",
                 "Destroy it only after a call that waits for the kernel, such as "
                 "cudaDeviceSynchronize() or the cudaMemcpy that fetches the result.");
    }
}

void HostChecker::check_freeing(Address start) {
    const Work* work = order.find([&](const Work& earlier) {
        return !earlier.call.starts_with("cudaMallocAsync") &&
               std::ranges::count(earlier.footprints, start, &Footprint::region) > 0;
    });
    if (work != nullptr) {
        too_soon("frees memory from cudaMallocAsync", *work, "using it",
                 "For such memory cudaFree does not wait: call cudaFreeAsync in the stream that "
                 "uses it.");
    }
}

void HostChecker::used_device_memory(const ClosedPages::Span& span) {
    const LineId line = current_line();
    const LineId origin = line_of(span.origin);
    findings_.add_for_host("host-access", line, origin, "",
                           span.message(origin != 0 ? findings_.where(origin, line) : ""),
                           span.fix());
}

void HostChecker::freed_as_its_own() {
    findings_.add_for_host("host-access", current_line(), 0, "",
                           "the host gives memory from CUDA to free or delete, which is a crash",
                           "Free it with cudaFree or, if it is pinned, with cudaFreeHost.");
}

void HostChecker::check_ending() {
    const Work* work = order.find([](const Work& unfinished) { return unfinished.prints; });
    if (work == nullptr) return;
    findings_.add_for_host("missing-sync", work->line, 0, work->kernel,
                           "this kernel prints, but the program ends without waiting for it, so on "
                           "a card the output is lost",
                           "Call cudaDeviceSynchronize() before the program ends.");
}

void HostChecker::report(const FailedCalls& calls) {
    std::vector<Finding> ignored;
    for (const FailedCall& call : calls.all()) {
        const LineId id = line_of(call.site);
        const ir::SourceLine& line = program_.line(id);
        if (call.unread == 0) {
            findings_.note(id, call.message());
        } else {
            ignored.push_back({"failed-call", line.file, line.line, "", 0, "", call.message(),
                               call.fix(), call.unread});
        }
    }
    findings_.put_first(ignored);
}

}  // namespace warpsim::trace
