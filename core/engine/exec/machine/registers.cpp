#include "core/engine/exec/machine/registers.h"

#include <deque>

namespace lanescope::exec::machine {
namespace {

/// Waves are many and short, so they hand their rows on. The engine runs all of them on one thread.
struct RowPool {
    struct alignas(64) Row {
        LaneWords words;
    };
    std::deque<Row> rows;
    std::vector<Word*> spare;
};

RowPool& rowPool() {
    static RowPool pool;
    return pool;
}

} // namespace

Register& Register::operator=(const Register& other) {
    if (other.isUniform())
        set(other.word_);
    else if (this != &other)
        std::copy_n(other.row_, maxLanes, lanesToReplace());
    return *this;
}

void Register::spread() {
    if (!row_) {
        RowPool& pool = rowPool();
        if (pool.spare.empty())
            pool.spare.push_back(pool.rows.emplace_back().words.data());
        row_ = pool.spare.back();
        pool.spare.pop_back();
    }
    fillLanes(row_, word_, allLanes);
    state_ = State::UniformWithRow;
}

void Register::releaseRow() {
    rowPool().spare.push_back(row_);
}

} // namespace lanescope::exec::machine
