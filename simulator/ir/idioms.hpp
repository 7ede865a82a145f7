#pragma once

// What unoptimised IR shows of the programmer's intent, which the checker needs to judge an access.

#include <set>

#include "layout.hpp"

namespace warpsim::ir {

struct Idioms {
    Idioms(const Function& function, const Layout& layout);

    // Volatile loads that a loop repeats until they see a change: while (*flag == 0) {}
    std::set<const Instruction*> polls;
    // Loads that give a compare-and-swap loop its first guess, or that look at a lock before
    // trying to take it. A stale one only costs a turn.
    std::set<const Instruction*> guesses;
    // Loads of the word around a bit field that is being set.
    std::set<const Instruction*> merges;
};

// One pair of brackets in tile[y][x], and the array that it indexes.
struct Subscript {
    Value index;
    const Type* array;
};

// From the outermost inwards. Pointer arithmetic in the middle ends the list, so that an array may
// be walked through a pointer to its first element.
std::vector<Subscript> subscripts_of(const Function& function, const Value& pointer);

}  // namespace warpsim::ir
