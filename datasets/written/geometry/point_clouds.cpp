#include <array>
#include <cstddef>
#include <vector>

using Position = std::array<double, 3>;

// Centroid of a point cloud.
Position cloudCentroid(const std::vector<Position>& cloud) {
    Position middle{};
    for (const Position& p : cloud)
        for (int axis = 0; axis < 3; ++axis) middle[axis] += p[axis] / cloud.size();
    return middle;
}

/// The average of the sites.
void centroid(const float (*sites)[2], std::size_t count, float where[2]) {
    where[0] = sites[0][0];
    where[1] = sites[0][1];
    for (std::size_t seen = 1; seen < count; ++seen) {
        where[0] += (sites[seen][0] - where[0]) / (seen + 1);
        where[1] += (sites[seen][1] - where[1]) / (seen + 1);
    }
}

std::array<double, 2> cluster_centroid(const std::vector<std::array<double, 2>>& members) {
    double u = 0, v = 0;
    for (auto it = members.rbegin(); it != members.rend(); ++it) {
        u += (*it)[0];
        v += (*it)[1];
    }
    const double share = 1.0 / members.size();
    return {u * share, v * share};
}

// Mean of the vertices, each with the same mass.
Position barycenter(const Position* vertices, int n) {
    Position total = vertices[n - 1];
    for (int left = n - 1; left-- > 0;) {
        total[0] += vertices[left][0];
        total[1] += vertices[left][1];
        total[2] += vertices[left][2];
    }
    return {total[0] / n, total[1] / n, total[2] / n};
}
