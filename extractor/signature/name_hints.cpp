#include "extractor/signature/name_hints.h"

#include "core/text.h"

#include <llvm/ADT/StringExtras.h>

#include <string>

namespace metarel::extractor::signature {
namespace {

std::string_view words_for(Hint hint) {
  switch (hint) {
  case Hint::length:
    return "n len length size count num cnt dim dims rows cols columns width height samples "
           "frames taps na nb nx ny nrows ncols npts nelem nmemb sz capacity cap";
  case Hint::width:
    return "w width cols columns ncols nx channels";
  case Hint::height:
    return "m h height rows nrows nr";
  case Hint::degree:
    return "d da db deg degree order ord nc max lmax nmax intervals segments";
  case Hint::range_end:
    return "hi high upper ub right r end last stop to";
  case Hint::coefficients:
    return "a c p co cof coef coefs coeff coeffs coefficients poly polynomial";
  case Hint::bytes:
    return "bytes nbytes";
  case Hint::stride:
    return "stride inc incx incy incz step wstride istride ostride xstride ystride";
  case Hint::leading_dimension:
    return "ld lda ldb ldc ldx ldy tda pitch";
  case Hint::window:
    return "k window win period span radius hop top";
  case Hint::position:
    return "index idx pos position lag offset start from lo low left hi high right rank row col";
  case Hint::mode:
    return "mode flag flags kind method option options type";
  case Hint::status:
    return "status err error errno info ierr ok valid success rc";
  case Hint::scratch:
    return "work workspace scratch tmp temp aux wk ws";
  case Hint::output:
    return "out output dst dest result res";
  case Hint::end:
    return "end last stop";
  case Hint::sorted:
    return "sorted ascending";
  case Hint::lower:
    return "lo low lower min minimum minval lb";
  case Hint::upper:
    return "hi high upper max maximum maxval ub";
  case Hint::coordinate:
    return "x y z w r g b a u v re im real imag";
  }
  return {};
}

} // namespace

bool suggests(std::string_view name, Hint hint) {
  return has_word(name.substr(name.rfind('.') + 1), words_for(hint));
}

bool is_named_after(std::string_view name, std::string_view array, Hint hint) {
  llvm::StringRef own = array;
  if (own.size() > 1 && own[0] == 'p' && llvm::isUpper(own[1])) {
    own = own.drop_front();
  }
  for (const llvm::StringRef tag : {own, own.substr(own.rtrim("0123456789").size())}) {
    llvm::StringRef rest = name;
    if (!tag.empty() &&
        (rest.consume_back_insensitive(tag) || rest.consume_front_insensitive(tag)) &&
        is_in_list(rest.trim('_').lower(), words_for(hint))) {
      return true;
    }
  }
  return false;
}

} // namespace metarel::extractor::signature
