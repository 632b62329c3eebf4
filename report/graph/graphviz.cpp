#include "report/graph/graphviz.h"

#include "core/error.h"

#include <dlfcn.h>
#include <gvc.h>

#include <cstdio>
#include <cstdlib>
#include <memory>

namespace metarel::report {
namespace {

[[noreturn]] void fail_to_draw(const std::string& cause) {
  throw UserError("cannot draw SVG: " + cause +
                  ". Install Graphviz's library (Debian: libgvc6), or use --format dot.");
}

/// It stays loaded, as its plugins do not survive being unloaded.
class Graphviz {
public:
  Graphviz() : handle_(dlopen(METAREL_GRAPHVIZ_LIBRARY, RTLD_NOW | RTLD_NODELETE)) {
    if (handle_ == nullptr) {
      fail_to_draw(dlerror());
    }
  }

  template <class Signature> Signature* function(const char* name) const {
    void* address = dlsym(handle_, name);
    if (address == nullptr) {
      fail_to_draw(std::string("Graphviz's library lacks ") + name);
    }
    return reinterpret_cast<Signature*>(address);
  }

private:
  void* handle_;
};

} // namespace

std::string render_svg(const std::string& dot) {
  const Graphviz library;
  library.function<decltype(agseterr)>("agseterr")(AGERR);
  // It is never freed, as the Pango plugin keeps pointers into it for the next layout.
  static GVC_t* const context = library.function<decltype(gvContext)>("gvContext")();
  const std::unique_ptr<Agraph_t, decltype(&agclose)> graph(
      library.function<decltype(agmemread)>("agmemread")(dot.c_str()),
      library.function<decltype(agclose)>("agclose"));
  const auto render = library.function<decltype(gvRender)>("gvRender");
  const auto free_layout = library.function<decltype(gvFreeLayout)>("gvFreeLayout");
  if (context == nullptr || !graph ||
      library.function<decltype(gvLayout)>("gvLayout")(context, graph.get(), "dot") != 0) {
    fail_to_draw("Graphviz could not lay out the graph");
  }

  char* bytes = nullptr;
  std::size_t size = 0;
  std::FILE* stream = open_memstream(&bytes, &size);
  const bool rendered = stream != nullptr && render(context, graph.get(), "svg", stream) == 0;
  const bool closed = stream != nullptr && std::fclose(stream) == 0;
  const std::unique_ptr<char, decltype(&std::free)> owner(bytes, &std::free);
  free_layout(context, graph.get());
  if (!rendered || !closed) {
    fail_to_draw("Graphviz could not render the graph");
  }
  return {bytes, size};
}

} // namespace metarel::report
