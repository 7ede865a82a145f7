#pragma once

// How cuRAND's host API turns one random integer into a Poisson count: Walker's alias method. There
// is a column for each count, and all columns are equally likely. A count that is too rare to fill
// its column shares it with a common one, its alias.

#include <math.h>

namespace warpsim {

class PoissonTable {
public:
    static constexpr double mean_limit = 2000;

    // The mean must be below the limit.
    void fill(double mean) {
        const auto chance = [&](double count) {
            return exp(count * log(mean) - mean - lgamma(count + 1));
        };
        // Every count whose chance is not too small for a double.
        least_ = static_cast<unsigned>(mean);
        while (least_ > 0 && chance(least_ - 1) > 0) --least_;
        size_ = 0;
        while (chance(least_ + size_) > 0) ++size_;
        for (unsigned i = 0; i < size_; ++i) columns_[i] = {chance(least_ + i) * size_, i};
        while (share_out()) {
        }
    }

    [[nodiscard]] unsigned count_for(unsigned random) const {
        const double place = (random + 1.0) * 0x1p-32 * size_;
        const unsigned index = place < size_ ? static_cast<unsigned>(place) : size_ - 1;
        const Column& column = columns_[index];
        return least_ + (place - index < column.own_share ? index : column.alias);
    }

private:
    struct Column {
        double own_share;
        unsigned alias;  // The column itself, until it has another.
    };

    // Goes once through the columns, and fills each that has too little from the last that has too
    // much. Any order gives the right distribution; this one gives cuRAND's counts. Returns whether
    // another round is needed.
    bool share_out() {
        bool moved = false;
        unsigned giver = size_ - 1;
        for (unsigned i = 0; i < size_; ++i) {
            Column& taker = columns_[i];
            if (taker.own_share >= 1 || taker.alias != i) continue;
            while (columns_[giver].own_share < 1) {
                if (giver-- == 0) return false;
            }
            taker.alias = giver;
            columns_[giver].own_share -= 1 - taker.own_share;
            moved = true;
        }
        return moved;
    }

    unsigned least_;
    unsigned size_;
    Column columns_[4096];  // A mean at the limit needs about 3400.
};

}  // namespace warpsim
