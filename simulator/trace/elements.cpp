#include "elements.hpp"

namespace warpsim::trace {
namespace {

std::int64_t element_bytes(const Region& region, const Use& use) {
    if (region.shape.element_bytes != 0) return region.shape.element_bytes;
    const auto subscripts = use.subscripts();
    return subscripts.empty() ? use.access.bytes : subscripts[0].second->part(0).bytes;
}

std::int64_t floor_divide(std::int64_t a, std::int64_t b) {
    return a / b - (a % b < 0 ? 1 : 0);
}

// The inner indices are those that the line itself has, even if they are out of range. The others
// follow from the address.
std::vector<std::int64_t> indices_of(const Region& region, const Use& use, std::int64_t element) {
    const std::vector<std::uint64_t>& sizes = region.shape.sizes;
    auto subscripts = use.subscripts();
    std::vector<std::int64_t> indices(std::max<size_t>(sizes.size(), 1));
    for (size_t i = indices.size() - 1; i > 0; --i) {
        const std::int64_t size = std::max<std::int64_t>(sizes[i], 1);
        const bool is_named = !subscripts.empty() && subscripts.back().second->count == sizes[i] &&
                              (element - subscripts.back().first) % size == 0;
        indices[i] =
            is_named ? subscripts.back().first : element - floor_divide(element, size) * size;
        element = (element - indices[i]) / size;
        if (is_named) subscripts.pop_back();
    }
    indices[0] = element;
    return indices;
}

std::string element_of(const Region& region, const Use& use) {
    const std::int64_t bytes = element_bytes(region, use);
    const std::int64_t element = floor_divide(use.address() - region.start, bytes);
    std::string text = static_cast<std::int64_t>(use.access.bytes) > bytes
                           ? std::to_string(use.access.bytes) + " bytes from "
                           : "";
    if (region.name.find(' ') != std::string::npos)
        return text + "element " + std::to_string(element) + " of " + region.name;
    text += region.name;
    const bool is_variable = region.kind > Region::Kind::registered || region.room != heap::room;
    if (is_variable && region.shape.sizes.empty() && element == 0 && region.bytes != 0) return text;
    for (const std::int64_t index : indices_of(region, use, element))
        text += "[" + std::to_string(index) + "]";
    return text;
}

const char* in_space(const Region& region) {
    return region.kind == Region::Kind::dynamic_shared || region.kind == Region::Kind::hidden ? ""
           : region.kind == Region::Kind::local ? " in local memory"
           : region.space() == Space::shared    ? " in shared memory"
           : region.space() == Space::constant  ? " in constant memory"
                                                : " in global memory";
}

}  // namespace

std::pair<const engine::Frame*, const engine::Step*> users_step(const engine::Event& event) {
    const engine::Frame* frame = &event.frame;
    const engine::Step* step = &event.step;
    for (; frame->code->line == 0 && frame->caller != nullptr; frame = frame->caller) {
        step = &frame->caller->code->steps[frame->call];
    }
    return {frame, step};
}

std::pair<const engine::Frame*, const engine::Pointer*> users_pointer(
    const engine::Access& access) {
    if (access.operation != Operation::atomic) return {&access.frame, &access.pointer()};
    const auto [frame, call] = users_step(access);
    return {frame, &call->written};
}

std::vector<std::pair<std::int64_t, const ir::Type*>> Use::subscripts() const {
    const auto [frame, pointer] = users_pointer(access);
    std::vector<std::pair<std::int64_t, const ir::Type*>> found;
    found.reserve(pointer->subscripts.size());
    for (const auto& [index, bits, array] : pointer->subscripts) {
        found.emplace_back(
            static_cast<std::int64_t>((*frame)[index][lane] << (64 - bits)) >> (64 - bits), array);
    }
    return found;
}

const char* verb(Operation operation) {
    return operation == Operation::load    ? " reads "
           : operation == Operation::store ? " writes "
                                           : " atomically updates ";
}

std::string describe(const Region& region, const Use& use, Operation operation) {
    return verb(operation) + element_of(region, use) + in_space(region);
}

std::string capacity(const Region& region, const Use& use) {
    const std::vector<std::uint64_t>& sizes = region.shape.sizes;
    if (sizes.size() == 2)
        return std::to_string(sizes[0]) + " rows of " + std::to_string(sizes[1]) + " elements";
    const std::uint64_t bytes = element_bytes(region, use);
    const std::uint64_t count = region.bytes / bytes;
    return std::to_string(count) + (count == 1 ? " element of " : " elements of ") +
           std::to_string(bytes) + (bytes == 1 ? " byte" : " bytes");
}

}  // namespace warpsim::trace
