// Debian has rocPRIM, but not hipCUB, which gives its algorithms CUB's names. These are the usual ones.
#pragma once
#include <hip/hip_fp16.h>
#include <rocprim/block/block_reduce.hpp>
#include <rocprim/block/block_scan.hpp>
#include <rocprim/warp/warp_reduce.hpp>

namespace hipcub {

struct Sum {
    template <typename Value>
    __host__ __device__ Value operator()(const Value& one, const Value& other) const {
        return one + other;
    }
};
struct Max {
    template <typename Value>
    __host__ __device__ Value operator()(const Value& one, const Value& other) const {
        return one < other ? other : one;
    }
};
struct Min {
    template <typename Value>
    __host__ __device__ Value operator()(const Value& one, const Value& other) const {
        return other < one ? other : one;
    }
};

template <typename Algorithm>
class WithStorage : protected Algorithm {
public:
    using TempStorage = typename Algorithm::storage_type;
    __device__ explicit WithStorage(TempStorage& storage) : storage_(storage) {}

protected:
    TempStorage& storage_;
};

/// `items` is one value or an array. `count` is that of the threads which take part, if not all do.
template <typename Value, typename Algorithm>
struct Reduction : WithStorage<Algorithm> {
    using WithStorage<Algorithm>::WithStorage;

    template <typename Items, typename Operation, typename... Count>
    __device__ Value Reduce(Items&& items, Operation operation, Count... count) {
        Value result;
        this->reduce(items, result, count..., this->storage_, operation);
        return result;
    }
    template <typename Items, typename... Count>
    __device__ Value Sum(Items&& items, Count... count) {
        return Reduce(items, hipcub::Sum(), count...);
    }
};

template <typename Value, int size>
using BlockReduce = Reduction<Value, rocprim::block_reduce<Value, size>>;
template <typename Value, int size = __AMDGCN_WAVEFRONT_SIZE>
using WarpReduce = Reduction<Value, rocprim::warp_reduce<Value, size>>;

/// `total` gets the whole block's result, if it is given.
template <typename Value, int size>
struct BlockScan : WithStorage<rocprim::block_scan<Value, size>> {
    using WithStorage<rocprim::block_scan<Value, size>>::WithStorage;

    template <typename Items, typename Results, typename Operation, typename... Total>
    __device__ void InclusiveScan(Items&& items, Results& results, Operation operation, Total&... total) {
        this->inclusive_scan(items, results, total..., this->storage_, operation);
    }
    template <typename Items, typename Results, typename Operation, typename... Total>
    __device__ void ExclusiveScan(Items&& items, Results& results, Value first, Operation operation, Total&... total) {
        this->exclusive_scan(items, results, first, total..., this->storage_, operation);
    }
    template <typename Items, typename Results, typename... Total>
    __device__ void InclusiveSum(Items&& items, Results& results, Total&... total) {
        InclusiveScan(items, results, Sum(), total...);
    }
    template <typename Items, typename Results, typename... Total>
    __device__ void ExclusiveSum(Items&& items, Results& results, Total&... total) {
        ExclusiveScan(items, results, Value(), Sum(), total...);
    }
};

} // namespace hipcub
