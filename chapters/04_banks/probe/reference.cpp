#include <cstring>

#include "chapters/04_banks/probe/probe.hpp"

namespace banks::probe {

unsigned reference(const std::vector<unsigned>& table, std::size_t address, int width, int rounds) {
    const char* column = reinterpret_cast<const char*>(table.data()) + address;
    unsigned sum = 0;
    for (int round = 0; round < rounds; ++round) {
        for (int read = 0; read < reads_a_round; ++read) {
            unsigned words[4] = {};
            std::memcpy(words, column + (round % starting_rows + read) * row_bytes, width);
            sum += words[0] + words[1] + words[2] + words[3];
        }
    }
    return sum;
}

}  // namespace banks::probe
