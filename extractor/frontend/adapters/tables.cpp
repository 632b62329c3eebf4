#include "extractor/frontend/adapters/tables.h"

#include "core/lists.h"
#include "core/text.h"

namespace metarel::extractor {
namespace {

bool is_leaf(QualType type) { return !type->isArrayType() && is_plain(type) && block_in(type); }

/// Only the first side may vary, or both of a matrix of numbers.
bool has_a_shape(const Column& column) {
  const auto free = std::ranges::count(column.extents, 0);
  return free == 0 || (column.extents.front() == 0 &&
                       (free == 1 || (column.extents.size() == 2 && is_number(column.item))));
}

const Column& first_given(const Cursor& cursor) {
  const Column* found = llvm::find_if(
      cursor.columns, [](const Column& column) { return !column.identifier.empty(); });
  return found == cursor.columns.end() ? cursor.columns.front() : *found;
}

std::string item_at(const Cursor& cursor) {
  return first_given(cursor).identifier + cursor.indices;
}

std::vector<std::string> sizes_at(const Container& container, Cursor cursor) {
  std::vector<std::string> sizes;
  for (const Container::Side& side : container.sides) {
    sizes.push_back(side.count > 0 ? std::to_string(side.count)
                                   : "(int)" + item_at(cursor) + ".size()");
    cursor = cursor.at("0");
  }
  return sizes;
}

} // namespace

const Container* Layouts::container(QualType type) {
  auto known = containers_.find(type.getTypePtr());
  if (known == containers_.end()) {
    known = containers_.emplace(type.getTypePtr(), container_of(type, index_)).first;
  }
  return known->second ? &*known->second : nullptr;
}

Columns Layouts::columns_of(QualType type, bool is_input, int depth) {
  constexpr int deepest_part = 6;
  index_.complete(type);
  if (is_leaf(type)) {
    return {{.item = type}};
  }
  Columns all;
  if (depth == deepest_part) {
    return all;
  }
  if (const Container* outer = container(type)) {
    all = columns_of(outer->item, is_input, depth + 1);
    const std::vector<unsigned> sides = mapped(outer->sides, &Container::Side::count);
    for (Column& column : all) {
      column.extents.insert(column.extents.begin(), sides.begin(), sides.end());
    }
    const bool is_made = !is_input || outer->making != Container::Making::none;
    return is_made && llvm::all_of(all, has_a_shape) ? all : Columns{};
  }
  if (!(is_open(type) || library_name_of(type) == "pair") || type->isUnionType()) {
    return all;
  }
  for (const clang::FieldDecl* field : fields_of(type)) {
    const Columns parts = columns_of(bare(field->getType()), is_input, depth + 1);
    if (parts.empty() || field->getName().empty()) {
      return {};
    }
    for (const Column& part : parts) {
      all.push_back({'.' + field->getNameAsString() + part.suffix, field, part.item, part.extents});
    }
  }
  return all;
}

Columns Layouts::columns_of_list(QualType item, bool is_input) {
  Columns all = columns_of(item, is_input);
  for (Column& column : all) {
    if (llvm::is_contained(column.extents, 0U)) {
      return {};
    }
    column.extents.insert(column.extents.begin(), 0);
  }
  return all;
}

void TableWriter::add_parameter(Column& column, const std::string& name, Use use, bool is_counted) {
  Adapter::Parameter parameter{.name = name + column.suffix,
                               .use = use,
                               .item = script_.spell(column.item),
                               .passing = is_counted || !script_.is_cpp() ? Passing::pointer
                                                                          : Passing::reference,
                               .is_const = !column.is_written};
  const bool is_vector = !is_counted && llvm::is_contained(column.extents, 0U);
  for (const unsigned count : llvm::reverse(column.extents)) {
    if (is_vector) {
      parameter.item = count == 0
                           ? "std::vector<" + parameter.item + '>'
                           : "std::array<" + parameter.item + ", " + std::to_string(count) + '>';
    } else if (count > 0) {
      parameter.extents.insert(0, '[' + std::to_string(count) + ']');
    }
  }
  const bool is_single = parameter.passing == Passing::pointer && !is_counted;
  column.identifier = script_.add(std::move(parameter)) + (is_single ? "[0]" : "");
  script_.is_needed = true;
}

std::string TableWriter::arguments_for(const Container& container, const std::string& wish,
                                       const Cursor& from) {
  using enum Container::Making;
  if (container.making == listed) {
    std::vector<std::string> items;
    for (unsigned row = 0; row < container.sides.front().count; ++row) {
      const Cursor line = from.at(std::to_string(row));
      for (unsigned at = 0; at < (container.sides.size() == 1 ? 1 : container.sides[1].count);
           ++at) {
        items.push_back(item_at(container.sides.size() == 1 ? line : line.at(std::to_string(at))));
      }
    }
    return '(' + llvm::join(items, ", ") + ')';
  }
  if (container.making == viewed) {
    const std::string items = script_.fresh(wish + "_items");
    script_.line("auto " + items + " = " + item_at(from) + ';');
    return filled("($0.data(), $0.size())", {items});
  }
  return container.making == copied ? '(' + item_at(from) + ')'
         : container.making == sized
             ? '(' + filled(container.sizing, sizes_at(container, from)) + ')'
             : "{}";
}

std::string TableWriter::build(QualType type, const std::string& wish, const Cursor& from) {
  using enum Container::Making;
  if (is_leaf(type)) {
    return item_at(from);
  }
  const Container* container = layouts_.container(type);
  std::string object = script_.fresh(wish);
  if (container == nullptr) {
    script_.line(script_.spell(type, object) + " = {};");
    assign(type, object, from);
    return object;
  }
  // The user's object code may have been compiled for wider registers than the adapter is.
  const std::string arguments = arguments_for(*container, wish, from);
  script_.line((container->is_eigen ? "alignas(64) " : "") +
               script_.spell(container->owner.isNull() ? type : container->owner, object) +
               arguments + ';');
  if (container->making == resized) {
    script_.line(object + ".resize(" + filled(container->sizing, sizes_at(*container, from)) +
                 ");");
  }
  if (container->making <= appended) {
    assign_items(*container, object, from);
  }
  if (container->viewing.empty()) {
    return object;
  }
  const std::string view = script_.fresh(wish + "_view");
  script_.line(script_.spell(type, view) + '(' + filled(container->viewing, {object}) + ");");
  return view;
}

void TableWriter::assign_items(const Container& container, const std::string& object,
                               const Cursor& from) {
  const std::vector<std::string> sizes = sizes_at(container, from);
  script_.loop(sizes[0], [&](const std::string& row) {
    if (container.making == Container::Making::appended) {
      script_.line(object + ".push_back(" + build(container.item, "item", from.at(row)) + ");");
    } else if (sizes.size() == 1) {
      assign(container.item, object + filled(container.element, {row}), from.at(row));
    } else {
      script_.loop(sizes[1], [&](const std::string& column) {
        assign(container.item, object + filled(container.element, {row, column}),
               from.at(row).at(column));
      });
    }
  });
}

void TableWriter::for_each_field(QualType type, const std::string& object, const Cursor& cursor,
                                 FieldVisitor visit) {
  llvm::ArrayRef<Column> rest = cursor.columns;
  for (const clang::FieldDecl* field : fields_of(type)) {
    const std::size_t count = layouts_.columns_of(bare(field->getType()), false).size();
    visit(bare(field->getType()), object + '.' + field->getNameAsString(),
          {rest.take_front(count), cursor.indices});
    rest = rest.drop_front(count);
  }
}

void TableWriter::assign(QualType type, const std::string& place, const Cursor& from) {
  const Container* container = is_leaf(type) ? nullptr : layouts_.container(type);
  if (first_given(from).identifier.empty()) {
    return;
  }
  if (container != nullptr && container->making == Container::Making::blank) {
    assign_items(*container, place, from);
  } else if (container != nullptr || is_leaf(type)) {
    script_.line(place + " = " + build(type, "item", from) + ';');
  } else {
    for_each_field(type, place, from, std::bind_front(&TableWriter::assign, this));
  }
}

void TableWriter::copy_out(QualType type, const std::string& object, const Cursor& to) {
  if (llvm::none_of(to.columns, std::mem_fn(&Column::is_written))) {
    return;
  }
  if (is_leaf(type)) {
    script_.line(item_at(to) + " = " + object + ';');
    return;
  }
  const Container* container = layouts_.container(type);
  if (container == nullptr) {
    for_each_field(type, object, to, std::bind_front(&TableWriter::copy_out, this));
    return;
  }
  for (const auto& [at, getter] : llvm::enumerate(container->getters)) {
    copy_out(container->item, object + getter, to.at(std::to_string(at)));
  }
  std::vector<std::string> indices;
  const std::function<void(const Cursor&)> walk = [&](const Cursor& cursor) {
    if (indices.size() == container->sides.size()) {
      copy_out(container->item, object + filled(container->element, indices), cursor);
      return;
    }
    const Container::Side& side = container->sides[indices.size()];
    for (const Column& column : cursor.columns) {
      if (side.count == 0 && column.is_written) {
        script_.line(column.identifier + cursor.indices + ".resize(" + object + side.size + ");");
      }
    }
    script_.loop(side.count > 0 ? std::to_string(side.count) : "(int)" + object + side.size,
                 [&](const std::string& index) {
                   indices.push_back(index);
                   walk(cursor.at(index));
                   indices.pop_back();
                 });
  };
  if (container->getters.empty()) {
    walk(to);
  }
}

} // namespace metarel::extractor
