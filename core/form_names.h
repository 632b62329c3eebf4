#pragma once

#include <array>
#include <string_view>

namespace metarel {

/// What code and stored files call each `Form`, in its order.
inline constexpr std::array<std::string_view, 8> form_names{"any",
                                                            "unit",
                                                            "weights",
                                                            "rotation",
                                                            "symmetric",
                                                            "positive_definite",
                                                            "lower_triangular",
                                                            "upper_triangular"};

} // namespace metarel
