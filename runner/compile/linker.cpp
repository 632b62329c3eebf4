#include "runner/compile/linker.h"

#include "core/error.h"
#include "runner/compile/symbols.h"
#include "runner/guard/address_map.h"
#include "runner/guard/stand_ins.h"

#include <fmt/core.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/ExecutionEngine/JITLink/EHFrameSupport.h>
#include <llvm/ExecutionEngine/Orc/ExecutionUtils.h>
#include <llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h>
#include <llvm/TargetParser/Host.h>

#include <functional>

namespace metarel::runner {
namespace {

namespace orc = llvm::orc;
namespace jitlink = llvm::jitlink;

/// Defines whichever of the wanted symbols a function knows an address for.
class AddressGenerator final : public orc::DefinitionGenerator {
public:
  using Find = std::function<void*(const std::string& symbol, bool required)>;
  explicit AddressGenerator(Find find) : find_(std::move(find)) {}

  llvm::Error tryToGenerate(orc::LookupState& /*state*/, orc::LookupKind /*kind*/,
                            orc::JITDylib& library, orc::JITDylibLookupFlags /*flags*/,
                            const orc::SymbolLookupSet& wanted) override {
    orc::SymbolMap found;
    for (const auto& [name, flags] : wanted) {
      if (void* const address =
              find_((*name).str(), flags == orc::SymbolLookupFlags::RequiredSymbol)) {
        found[name] = {orc::ExecutorAddr::fromPtr(address), llvm::JITSymbolFlags::Exported};
      }
    }
    return found.empty() ? llvm::Error::success()
                         : library.define(orc::absoluteSymbols(std::move(found)));
  }

private:
  Find find_;
};

/// Notes where the variables and tables of constructors of static libraries end up.
class SectionRecorder final : public orc::ObjectLinkingLayer::Plugin {
public:
  void modifyPassConfig(orc::MaterializationResponsibility& /*unit*/, jitlink::LinkGraph& object,
                        jitlink::PassConfiguration& passes) override {
    passes.PostPrunePasses.emplace_back(drop_keep_alive_edges);
    if (object.getName() == program_name) {
      return;
    }
    passes.PrePrunePasses.emplace_back(keep_constructors);
    passes.PostFixupPasses.emplace_back([this](jitlink::LinkGraph& graph) {
      record(graph);
      return llvm::Error::success();
    });
  }
  llvm::Error notifyFailed(orc::MaterializationResponsibility& /*unit*/) override {
    return llvm::Error::success();
  }
  llvm::Error notifyRemovingResources(orc::JITDylib& /*library*/,
                                      orc::ResourceKey /*key*/) override {
    return llvm::Error::success();
  }
  void notifyTransferringResources(orc::JITDylib& /*library*/, orc::ResourceKey /*to*/,
                                   orc::ResourceKey /*from*/) override {}

  std::string program_name;
  std::vector<std::span<std::byte>> writable;
  std::vector<void (*)()> constructors;

private:
  static bool holds_constructors(const jitlink::Section& section) {
    return section.getName().starts_with(".init_array");
  }

  static bool is_writable(const jitlink::Section& section) {
    return (llvm::to_underlying(section.getMemProt()) & llvm::to_underlying(orc::MemProt::Write)) !=
               0 &&
           section.getMemLifetime() == orc::MemLifetime::Standard;
  }

  /// They tie all code to all unwinding records, and ORC takes quadratic time to follow them.
  static llvm::Error drop_keep_alive_edges(jitlink::LinkGraph& graph) {
    for (jitlink::Block* const block : graph.blocks()) {
      for (auto edge = block->edges().end(); edge != block->edges().begin();) {
        --edge;
        edge = edge->getKind() == jitlink::Edge::KeepAlive ? block->removeEdge(edge) : edge;
      }
    }
    return llvm::Error::success();
  }

  static llvm::Error keep_constructors(jitlink::LinkGraph& graph) {
    for (jitlink::Block* const block : graph.blocks()) {
      if (holds_constructors(block->getSection())) {
        graph.addAnonymousSymbol(*block, 0, 0, false, true);
      }
    }
    return llvm::Error::success();
  }

  void record(jitlink::LinkGraph& graph) {
    for (jitlink::Block* const block : graph.blocks()) {
      const jitlink::Section& section = block->getSection();
      if (holds_constructors(section)) {
        const std::span table(block->getAddress().toPtr<void (**)()>(),
                              block->getSize() / sizeof(void*));
        constructors.insert(constructors.end(), table.begin(), table.end());
      } else if (is_writable(section)) {
        writable.emplace_back(block->getAddress().toPtr<std::byte*>(), block->getSize());
      }
    }
  }
};

/// One linked program. It does all its work on the calling thread.
class LinkSession {
public:
  LinkSession()
      : session_(std::make_unique<orc::UnsupportedExecutorProcessControl>(
            nullptr, std::make_unique<orc::InPlaceTaskDispatcher>(), llvm::sys::getProcessTriple(),
            page_size)),
        layer_(session_, std::make_unique<jitlink::InProcessMemoryManager>(page_size)),
        program_(session_.createBareJITDylib("program")) {
    session_.setErrorReporter([this](llvm::Error error) { note(std::move(error)); });
    layer_.addPlugin(std::make_shared<orc::EHFrameRegistrationPlugin>(
        session_, std::make_unique<jitlink::InProcessEHFrameRegistrar>()));
    layer_.addPlugin(sections_);
  }
  LinkSession(const LinkSession&) = delete;
  LinkSession& operator=(const LinkSession&) = delete;
  ~LinkSession() { llvm::consumeError(session_.endSession()); }

  Linked link(std::unique_ptr<llvm::MemoryBuffer> object, const char* symbol,
              std::span<const Library> libraries, Image& image) {
    search_in(libraries, image);
    sections_->program_name = object->getBufferIdentifier();
    require(layer_.add(program_, std::move(object)));
    auto found = session_.lookup({&program_}, symbol);
    require(found.takeError());
    return {found->getAddress().toPtr<const void*>(), sections_->writable, sections_->constructors};
  }

private:
  static constexpr unsigned page_size = 4096;

  /// The generators are asked only during `link`.
  void search_in(std::span<const Library> libraries, Image& image) {
    program_.addGenerator(std::make_unique<AddressGenerator>(
        [](const std::string& symbol, bool /*required*/) { return stand_in_for(symbol); }));
    for (const Library& library : libraries) {
      if (library.handle == nullptr) {
        auto archive = orc::StaticLibraryDefinitionGenerator::Load(layer_, library.path.c_str());
        require(archive.takeError());
        program_.addGenerator(std::move(*archive));
      }
    }
    program_.addGenerator(std::make_unique<AddressGenerator>(
        [libraries, &image](const std::string& symbol, bool required) {
          void* const address = find_loaded_symbol(symbol, libraries);
          if (address != nullptr || !required) {
            return address;
          }
          image.unresolved.push_back(llvm::demangle(symbol));
          return reinterpret_cast<void*>(
              address_map::unresolved +
              ((image.unresolved.size() - 1) * address_map::unresolved_stretch));
        }));
  }

  void note(llvm::Error error) {
    std::string message = llvm::toString(std::move(error));
    if (first_error_.empty()) {
      first_error_ = std::move(message);
    }
  }

  void require(llvm::Error error) {
    if (error) {
      note(std::move(error));
      throw UserError(fmt::format("it cannot be linked: {:.300}. A static library has to be built "
                                  "with -fPIC and without thread-local variables; otherwise link "
                                  "its shared form.",
                                  first_error_));
    }
  }

  std::string first_error_;
  orc::ExecutionSession session_;
  orc::ObjectLinkingLayer layer_;
  orc::JITDylib& program_;
  std::shared_ptr<SectionRecorder> sections_ = std::make_shared<SectionRecorder>();
};

} // namespace

Linked link_object(std::unique_ptr<llvm::MemoryBuffer> object, const char* symbol,
                   std::span<const Library> libraries, Image& image) {
  const auto session = std::make_shared<LinkSession>();
  Linked linked = session->link(std::move(object), symbol, libraries, image);
  image.owner = session;
  return linked;
}

} // namespace metarel::runner
