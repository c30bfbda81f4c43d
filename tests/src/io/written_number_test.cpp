#include "src/io/written_number.hpp"

#include "proofs-check/numeric/parse.hpp"
#include "tests/src/io/outcome.hpp"

namespace armbound::test {
namespace {

/// The number, then "?" if it may be thousands, and its currency.
std::string as_written(std::string_view cell, std::string_view unit = "") {
  const std::optional<WrittenNumber> number = written_number(cell, unit);
  if (!number) return "none";
  return parse_number(number->plain).to_string() + (number->is_doubtful ? "?" : "") +
         number->currency;
}

TEST_CASE("thousands are read in every style") {
  for (const char* cell : {"1234567", "1,234,567", "1.234.567", "1 234 567", "1'234'567",
                           "1’234’567", "1\u00A0234\u00A0567", "1\u202F234\u202F567", "12,34,567",
                           "1,234,567.00", "1.234.567,0", "１２３４５６７", "1.234567E+06"}) {
    INFO(cell);
    CHECK(as_written(cell) == "1234567");
  }
  for (const char* cell : {"1,234.5", "1.234,5", "1 234,5", "1'234.5", "1234,500"})
    CHECK(as_written(cell) == "1234.5");
  CHECK(as_written("1,234") == "1.234?");
  CHECK(as_written("123.456") == "123.456?");
  CHECK(as_written("0,234") == "0.234");
  CHECK(as_written("1.234e1") == "12.34");
}

TEST_CASE("signs, currencies and units may stand around a number") {
  for (const char* cell :
       {"-$5", "$-5", "($5.00)", "$ (5.00)", "−5 USD", "USD -5", "US$5-", "-5,00 $", "(5) $"}) {
    INFO(cell);
    CHECK(as_written(cell) == "-5USD");
  }
  for (const char* cell : {"$-", "$ -", "-   $"}) CHECK(as_written(cell) == "0USD");
  CHECK(as_written("$.50") == "0.5USD");
  CHECK(as_written("12,50 €") == as_written("EUR 12.5"));
  CHECK(as_written("$5 CAD") == as_written("CA$5"));
  CHECK(as_written("Rs.500") == "500INR");
  CHECK(as_written("Fr. 5.-") == "5CHF");
  CHECK(as_written("(4,5 %)") == "-0.045");
  CHECK(as_written("12 ms", "ms") == "12");
}

TEST_CASE("what would change a number's size or sign is never dropped") {
  for (const char* cell :
       {"$5M", "5k€", "5 M€", "5 MIO", "10²",   "1½",  "(5",   "-(5)", "--5",   "5-6",
        "<5",  "~5",  "$5%",  "$5€",   "1,2,3", "1 2", "12 s", "1e",   "1/2/3", "$"}) {
    INFO(cell);
    CHECK(as_written(cell, "ms") == "none");
  }
}

}  // namespace
}  // namespace armbound::test
