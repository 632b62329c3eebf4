// Instances of xsimd's templates: its functions on one register, and its algorithms on arrays.

#include <xsimd/xsimd.hpp>

#include <xsimd/stl/algorithms.hpp>

#include <cstddef>
#include <cstdint>

template <class T> using Batch = xsimd::batch<T>;
template <class T> using Register = typename Batch<T>::register_type;

#define UNARY(T, name) \
  Register<T> xs_##name##_##T(Register<T> x) { return xsimd::name(Batch<T>(x)); }
#define BINARY(T, name) \
  Register<T> xs_##name##_##T(Register<T> a, Register<T> b) { \
    return xsimd::name(Batch<T>(a), Batch<T>(b)); \
  }
#define TERNARY(T, name) \
  Register<T> xs_##name##_##T(Register<T> a, Register<T> b, Register<T> c) { \
    return xsimd::name(Batch<T>(a), Batch<T>(b), Batch<T>(c)); \
  }
#define REAL(ARITY, name) ARITY(float, name) ARITY(double, name)

REAL(UNARY, abs)
REAL(UNARY, acos)
REAL(UNARY, acosh)
REAL(UNARY, asin)
REAL(UNARY, asinh)
REAL(UNARY, atan)
REAL(UNARY, atanh)
REAL(UNARY, bitofsign)
REAL(UNARY, cbrt)
REAL(UNARY, ceil)
REAL(UNARY, cos)
REAL(UNARY, cosh)
REAL(UNARY, erf)
REAL(UNARY, erfc)
REAL(UNARY, exp)
REAL(UNARY, exp10)
REAL(UNARY, exp2)
REAL(UNARY, expm1)
REAL(UNARY, floor)
REAL(UNARY, log)
REAL(UNARY, log10)
REAL(UNARY, log1p)
REAL(UNARY, log2)
REAL(UNARY, nearbyint)
REAL(UNARY, neg)
REAL(UNARY, round)
REAL(UNARY, sign)
REAL(UNARY, signnz)
REAL(UNARY, sin)
REAL(UNARY, sinh)
REAL(UNARY, sqrt)
REAL(UNARY, tan)
REAL(UNARY, tanh)
REAL(UNARY, trunc)
REAL(BINARY, add)
REAL(BINARY, atan2)
REAL(BINARY, copysign)
REAL(BINARY, div)
REAL(BINARY, fdim)
REAL(BINARY, fmod)
REAL(BINARY, hypot)
REAL(BINARY, max)
REAL(BINARY, min)
REAL(BINARY, mul)
REAL(BINARY, pow)
REAL(BINARY, remainder)
REAL(BINARY, sub)
REAL(TERNARY, clip)
REAL(TERNARY, fma)
REAL(TERNARY, fms)
REAL(TERNARY, fnma)

// The scalar overloads serve the tail of each loop.
#define MAP(T, name, formula) \
  void xs_map_##name##_##T(const T* x, T* out, std::size_t n) { \
    xsimd::transform(x, x + n, out, [](const auto& a) { return formula; }); \
  }
#define ZIP(T, name, formula) \
  void xs_zip_##name##_##T(const T* x, const T* y, T* out, std::size_t n) { \
    xsimd::transform(x, x + n, y, out, [](const auto& a, const auto& b) { return formula; }); \
  }
#define REDUCE(T, name, start, formula) \
  T xs_reduce_##name##_##T(const T* x, std::size_t n) { \
    return xsimd::reduce(x, x + n, T(start), [](const auto& a, const auto& b) { return formula; }); \
  }
#define ALGORITHMS(T) \
  MAP(T, abs, xsimd::abs(a)) \
  MAP(T, negate, -a) \
  MAP(T, square, a * a) \
  ZIP(T, add, a + b) \
  ZIP(T, subtract, a - b) \
  ZIP(T, multiply, a * b) \
  ZIP(T, min, xsimd::min(a, b)) \
  ZIP(T, distance, xsimd::abs(a - b)) \
  REDUCE(T, sum, 0, a + b) \
  REDUCE(T, max, x[0], xsimd::max(a, b)) \
  REDUCE(T, min, x[0], xsimd::min(a, b))

ALGORITHMS(float)
ALGORITHMS(double)
ALGORITHMS(int32_t)
MAP(float, sqrt, xsimd::sqrt(a))
MAP(float, floor, xsimd::floor(a))
MAP(double, tanh, xsimd::tanh(a))
ZIP(float, divide, a / b)
ZIP(double, hypot, xsimd::hypot(a, b))
ZIP(int16_t, sadd, xsimd::sadd(a, b))
ZIP(int16_t, ssub, xsimd::ssub(a, b))
