#include "model/learning/svm.h"

#include <libsvm/svm.h>
#include <oneapi/tbb/blocked_range2d.h>
#include <oneapi/tbb/parallel_for.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <stdexcept>

namespace metarel::model {
namespace {

struct DestroyModel {
  void operator()(svm_model* model) const { svm_free_and_destroy_model(&model); }
};

/// For each column that it reads, libsvm touches the start of every line. With pages of the usual
/// size, each of those would miss the TLB.
void prefer_huge_pages(void* start, std::size_t bytes) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  if (std::align(page, page, start, bytes) != nullptr) {
    madvise(start, bytes / page * page, MADV_HUGEPAGE);
  }
}

void silence_libsvm() {
  [[maybe_unused]] static const bool silenced = [] {
    svm_set_print_string_function([](const char*) {});
    return true;
  }();
}

} // namespace

KernelTable::KernelTable(std::span<const kernels::GramMatrix> grams, const Mix& mix,
                         const Rows& rows)
    : places_(grams.front().size()), width_(rows.size() + 1),
      nodes_(std::make_unique_for_overwrite<svm_node[]>(rows.size() * width_)) {
  prefer_huge_pages(nodes_.get(), bytes_for(rows.size()));
  // libsvm takes a line's first value for its place, and ignores the indices.
  for (std::uint32_t place = 0; place < rows.size(); ++place) {
    places_[rows[place]] = place + 1;
    nodes_[place * width_] = {0, place + 1.0};
  }
  // Tiles keep the reads of the upper triangle, which go down columns, within the cache.
  constexpr std::size_t tile = 64;
  using Tiles = tbb::blocked_range2d<std::size_t>;
  const auto fill = [&](const Tiles& part) {
    for (std::size_t line = part.rows().begin(); line < part.rows().end(); ++line) {
      for (std::size_t column = part.cols().begin(); column < part.cols().end(); ++column) {
        float sum = 0;
        for (std::size_t index = 0; index < grams.size(); ++index) {
          sum += mix[index] * grams[index](rows[line], rows[column]);
        }
        if (!std::isfinite(sum)) {
          throw std::logic_error("a kernel value is not finite, which libsvm would accept");
        }
        nodes_[(line * width_) + column + 1] = {static_cast<int>(column + 1), sum};
      }
    }
  };
  tbb::parallel_for(Tiles(0, rows.size(), tile, 0, rows.size(), tile), fill,
                    tbb::simple_partitioner());
}

KernelTable::~KernelTable() = default;

svm_node* KernelTable::line_of(std::uint32_t row) const {
  return &nodes_[(places_[row] - 1) * width_];
}

std::optional<Machine> KernelTable::fit(const Task& task, const Rows& rows, double cost) const {
  if (!task.has_both_classes(rows)) {
    return std::nullopt;
  }
  Rows known;
  std::vector<double> classes;
  std::vector<svm_node*> lines;
  for (const std::uint32_t row : rows) {
    if (task.labels[row] != Label::unknown) {
      known.push_back(row);
      classes.push_back(task.labels[row] == Label::holds ? 1 : -1);
      lines.push_back(line_of(row));
    }
  }
  const double half = static_cast<double>(known.size()) / 2;
  std::array<int, 2> weighted_classes = {1, -1};
  std::array<double, 2> weights = {half / static_cast<double>(task.count(Label::holds, known)),
                                   half / static_cast<double>(task.count(Label::fails, known))};
  const svm_problem problem{static_cast<int>(known.size()), classes.data(), lines.data()};
  const svm_parameter parameter{.svm_type = C_SVC,
                                .kernel_type = PRECOMPUTED,
                                .cache_size = cache_megabytes,
                                .eps = 0.01,
                                .C = cost,
                                .nr_weight = 2,
                                .weight_label = weighted_classes.data(),
                                .weight = weights.data(),
                                .shrinking = 1};
  silence_libsvm();
  const std::unique_ptr<svm_model, DestroyModel> model(svm_train(&problem, &parameter));

  // libsvm's decision speaks for whichever class it lists first.
  const double sign = model->label[0];
  Machine machine{.bias = -sign * model->rho[0]};
  for (int index = 0; index < model->l; ++index) {
    machine.supports.push_back({known[static_cast<std::size_t>(model->sv_indices[index] - 1)],
                                sign * model->sv_coef[0][index]});
  }
  return machine;
}

double KernelTable::similarity(std::uint32_t first, std::uint32_t second) const {
  return line_of(first)[places_[second]].value;
}

double KernelTable::decide(const Machine& machine, std::uint32_t row) const {
  const svm_node* const line = line_of(row);
  double sum = machine.bias;
  for (const auto [support, weight] : machine.supports) {
    sum += weight * line[places_[support]].value;
  }
  return sum;
}

std::size_t KernelTable::bytes_for(std::size_t rows) {
  return rows * (rows + 1) * sizeof(svm_node);
}

} // namespace metarel::model
