#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/base/table.hpp"
#include "common/ladder/trial.hpp"

namespace warpbook {

// What a quick run divides each side of an input by.
inline constexpr int quick_divisor = on_simulator ? 256 : 16;

// Measurements that are no ladder, such as a timeline. Its tables have its name, or that name and
// "-something". With `quick` it uses small inputs. A wrong result is thrown as a Failure.
struct Study {
    std::string name;
    std::function<std::vector<RecordedTable>(bool quick)> measure;

    // Studies follow the cases, except for one that must find the device untouched.
    bool first = false;
};

// The cell for a time on the device. On the simulator it is empty, so that no table can pass a
// CPU's time off as a card's.
inline Cell device_time(double time) {
    return on_simulator ? Cell() : Cell(time);
}

// An input that can be made with `times` as many cells, pixels or spheres as usual: 1 or 10.
// `divisor` shrinks it for a quick run.
struct Growing {
    std::string label;
    std::function<std::unique_ptr<Trial>(int times, int divisor)> make;
};

// The usual size, divided, and then with exactly `times` its area.
inline Extent grown(Extent usual, int times, int divisor) {
    const Extent size = divided(usual, divisor);
    const int taller = times % 2 == 0 ? 2 : 1;
    return {size.width * times / taller, size.height * taller};
}

}  // namespace warpbook
