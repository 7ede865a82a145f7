#pragma once

// The device code of all the program's .cu files, and where its variables and functions are.

#include "code.hpp"
#include "memory.hpp"

namespace warpsim::engine {

// The optimiser takes for granted that a program has no faults, and so removes or disguises them.
// Faults are therefore looked for in the code as written, and costs counted in the optimised code.
enum class Form { written, optimised };

struct Version {
    explicit Version(std::string_view text) : module(text), debug(text) {}

    ir::Module module;
    ir::DebugInfo debug;
    std::map<std::string_view, Address> shared_arrays;
};

// One .cu file. Its two forms use the same variables.
struct Unit {
    Unit(std::string_view written, std::string_view optimised)
        : versions{Version(written), Version(optimised)} {}

    Version& operator[](Form form) { return versions[static_cast<int>(form)]; }

    Version versions[2];
    std::map<std::string_view, Address> addresses;
};

class Program {
public:
    Unit& add(std::string_view written, std::string_view optimised) {
        return units_.emplace_back(written, optimised);
    }

    // Says that compiled code already has this variable or function at an address.
    void adopt(Unit& unit, std::string_view name, Address address);
    // Puts a __managed__ variable where the host expects it, and gives it its first value.
    void place_managed(Unit& unit, std::string_view name, Address address);

    // Anything else gets its place when it is first asked for. 0 if no file defines it.
    Address address_of(Unit& unit, Form form, std::string_view name);

    // Null unless a function is at this address.
    const Code* code_at(Address address, Form form);

    // What each block's arrays are copied from, by their number in the window. The first is
    // dynamic.
    [[nodiscard]] const std::vector<Region>& shared_arrays() const { return shared_arrays_; }

    LineId line_id(const ir::SourceLine& line);
    [[nodiscard]] const ir::SourceLine& line(LineId id) const { return lines_[id]; }

    Memory memory;

private:
    struct Callable {
        Unit* unit;
        std::string_view name;
        std::unique_ptr<Code> code[2];
    };

    Address define(Unit& unit, Form form, const ir::Variable& variable, Address address);
    void initialise(Unit& unit, Form form, char* data, const ir::Value& value);

    std::deque<Unit> units_;
    std::map<Address, Callable> functions_;
    std::vector<Region> shared_arrays_ = {{.kind = Region::Kind::dynamic_shared,
                                           .start = address_in(shared_window, 0),
                                           .room = 1 << 18,
                                           .name = "dynamic shared memory"}};
    std::vector<ir::SourceLine> lines_ = {{"?", 0}};
    std::map<std::pair<std::string, int>, LineId> line_ids_;
};

// In lower.cpp.
Code lower(Program& program, Unit& unit, Form form, const ir::Function& function);

// Where a source file is now; see <warpsim/moved_sources.hpp>.
std::string current_path_of(const std::string& file);

}  // namespace warpsim::engine
