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

}  // namespace warpbook
