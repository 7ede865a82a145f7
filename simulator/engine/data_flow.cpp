// Which values come from a kernel's data, as opposed to its indices and the numbers in its source.

#include "machine.hpp"

namespace warpsim::engine {
namespace {

// All memory holds data, except for a thread's own: threadIdx never does, and its local arrays do
// once it has stored data in any of them.
unsigned lanes_that_read_data(const Event& event, Slot pointer) {
    const Lanes& addresses = event.frame[pointer];
    const unsigned local =
        lanes_where([&](int lane) { return is_in(local_window, addresses[lane]); });
    const unsigned indices =
        lanes_where([&](int lane) { return event.warp.arrays[0].holds(addresses[lane], 1); });
    return event.frame.data_lanes(pointer) | ~local | (event.warp.local_data & ~indices);
}

void note_store(const Event& event, unsigned data) {
    const Lanes& addresses = event.frame[event.step.a];
    event.warp.local_data |= event.lanes & data & lanes_where([&](int lane) {
                                 return is_in(local_window, addresses[lane]);
                             });
}

unsigned primitive_result(const Event& event) {
    const Primitive primitive = event.step.primitive;
    if (primitive == Primitive::texture || primitive == Primitive::atomic) return all_lanes;
    unsigned data = 0;
    for (const Slot argument : event.step.arguments) data |= event.frame.data_lanes(argument);
    // A shuffle or a vote may bring any lane's value.
    return primitive == Primitive::warp && (data & event.lanes) != 0 ? all_lanes : data;
}

}  // namespace

// Just before a step runs.
void Machine::track_data(const Event& event) {
    Frame& frame = event.frame;
    const Step& step = event.step;
    unsigned result = 0;
    switch (step.action) {
        case Action::compute:
        case Action::select:
        case Action::divide:
            result = frame.data_lanes(step.a) | frame.data_lanes(step.b) | frame.data_lanes(step.c);
            break;
        case Action::load:
            result = lanes_that_read_data(event, step.a);
            break;
        case Action::primitive:
            result = primitive_result(event);
            break;
        case Action::store:
            return note_store(event, frame.data_lanes(step.a) | frame.data_lanes(step.b));
        case Action::copy:
            return note_store(event, lanes_that_read_data(event, step.b));
        default:
            return;  // A call passes its values' marks along with the values.
    }
    for (int i = 0; i < step.outs; ++i) set_lanes(frame.data[step.out + i], event.lanes, result);
}

}  // namespace warpsim::engine
