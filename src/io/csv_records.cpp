#include "src/io/csv_records.hpp"

#include <algorithm>
#include <new>

#include "proofs-check/error.hpp"
#include "src/io/text.hpp"

namespace armbound {
namespace {

// Without CSV_STRICT, a quote left open would swallow the rows up to the next quote unnoticed.
constexpr unsigned char kOptions = CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL;
constexpr std::size_t kBufferStep = 1 << 16;

}  // namespace

CsvRecords::CsvRecords(std::string_view text, char delimiter) : rest_(text) {
  csv_init(&parser_, kOptions);
  csv_set_delim(&parser_, static_cast<unsigned char>(delimiter));
  csv_set_blk_size(&parser_, kBufferStep);
}

CsvRecords::~CsvRecords() { csv_free(&parser_); }

bool CsvRecords::next() {
  for (follows_blank_ = false; !rest_.empty(); follows_blank_ = true) {
    cells_.clear();
    row_ended_ = false;
    line_ = lines_taken_ + 1;
    for (; !row_ended_ && !rest_.empty(); ++lines_taken_) parse(take_line(rest_));
    if (!row_ended_ && csv_fini(&parser_, on_cell, on_row, this) != 0)
      throw InputError("line {}: a quote is opened and never closed", line_);
    if (cells_.size() > kColumns)
      throw InputError("line {}: the row has more than the limit of {} cells", line_, kColumns);
    if (!std::ranges::all_of(cells_, &std::string::empty)) return true;
  }
  return false;
}

void CsvRecords::on_cell(void* bytes, std::size_t size, void* self) {
  auto& cells = static_cast<CsvRecords*>(self)->cells_;
  if (cells.size() <= kColumns) cells.emplace_back(trim({static_cast<const char*>(bytes), size}));
}

void CsvRecords::on_row(int /*terminator*/, void* self) {
  static_cast<CsvRecords*>(self)->row_ended_ = true;
}

void CsvRecords::parse(std::string_view bytes) {
  while (true) {
    bytes.remove_prefix(csv_parse(&parser_, bytes.data(), bytes.size(), on_cell, on_row, this));
    if (bytes.empty()) return;
    if (csv_error(&parser_) != CSV_EPARSE) throw std::bad_alloc();
    if (parser_.quoted != 0) {
      throw InputError(
          "line {}: a quoted cell is not closed, or holds a quote that is not doubled, before {}",
          line_, excerpt(trim(bytes)));
    }
    // A quote inside an unquoted cell, as in 12" pizza, can only be text.
    csv_set_opts(&parser_, CSV_REPALL_NL);
    csv_parse(&parser_, bytes.data(), 1, on_cell, on_row, this);
    csv_set_opts(&parser_, kOptions);
    bytes.remove_prefix(1);
  }
}

}  // namespace armbound
