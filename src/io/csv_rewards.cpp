#include "src/io/csv_rewards.hpp"

#include <fmt/core.h>

#include "src/io/outcome_words.hpp"
#include "src/io/text.hpp"

namespace armbound {
namespace {

/// The same for "Won" and "won", for "Y" and "yes", and for 2 and 2.0.
std::string meaning_of(std::string_view word) {
  if (const std::optional<bool> truth = truth_of(word)) return *truth ? "1" : "0";
  const std::optional<WrittenNumber> number = written_number(word);
  if (!number) return outline_of(word);
  std::string plain = number->plain;
  const std::size_t last = plain.find_last_not_of('0');
  if (last != std::string::npos && plain[last] == '.' && !number->is_doubtful) plain.resize(last);
  return plain;
}

}  // namespace

CsvRewards::CsvRewards(CsvTable& table, CsvNumbers& numbers, Family family)
    : table_(table),
      numbers_(numbers),
      family_(family),
      success_(meaning_of(table.file().success_value.value_or(""))) {}

ColumnKind CsvRewards::kind_for(Family family) {
  return facts_of(family).rewards == RewardKind::kCounts ? ColumnKind::kCount : ColumnKind::kNumber;
}

bool CsvRewards::is_given(std::size_t column) const {
  return !is_missing(table_.cell(column)) || table_.cell(column) == table_.file().success_value;
}

Rational CsvRewards::reward(std::size_t column) {
  static const Rational zero(0);
  static const Rational one(1);
  const RewardKind rewards = facts_of(family_).rewards;
  const std::string& cell = table_.cell(column);
  was_number_ = false;
  if (rewards == RewardKind::kBinary && is_given(column)) {
    if (table_.file().success_value) return is_success(column, cell) ? one : zero;
    if (cell == "1" || cell == "0") return cell == "1" ? one : zero;
    if (const std::optional<bool> truth = truth_of(cell)) return *truth ? one : zero;
    if (is_utf8(cell) && !written_number(cell, table_.unit_of(column))) {
      table_.refuse_cell(column, fmt::format("{} is not 0 or 1, yes or no, or true or false: name "
                                             "the word for a success with --success-value",
                                             excerpt(cell)));
    }
  }
  was_number_ = true;
  if (rewards == RewardKind::kCounts) return numbers_.count(column);
  Rational reward = numbers_.number(column);
  const auto require = [&](bool supported, std::string_view support) {
    if (supported) return;
    table_.refuse_cell(column,
                       fmt::format("{} is not a reward of {} arms, which pay {}{}", excerpt(cell),
                                   name_of(family_), support, table_.skip_hint(table_.line())));
  };
  if (rewards == RewardKind::kBinary)
    require(reward == zero || reward == one, "0 or 1, unless --success-value names a code");
  if (rewards != RewardKind::kReal) require(reward.sign() >= 0, "0 or more");
  return reward;
}

bool CsvRewards::is_success(std::size_t column, const std::string& word) {
  if (!is_utf8(word))
    table_.refuse_cell(column, fmt::format("the outcome cannot be read{}", kEncodingHint));
  std::string meaning = meaning_of(word);
  if (meaning == success_) return has_success_ = true;
  if (failures_.insert(std::move(meaning)).second) failure_words_.add(quoted_name(word));
  return false;
}

void CsvRewards::finish() {
  const std::optional<std::string>& success = table_.file().success_value;
  if (!success || failures_.empty() || (has_success_ && failures_.size() == 1)) return;
  const std::string remark =
      has_success_ ? fmt::format("the outcomes {} all count as failures, and only {} as a success",
                                 failure_words_.text(), quoted_name(*success))
                   : fmt::format("no outcome is {}, the --success-value: there is only {}",
                                 quoted_name(*success), failure_words_.text());
  // Early in an experiment there may be no success yet. Among two other words, one would be it.
  if (!table_.shows_notes() || (!has_success_ && failures_.size() > 1))
    throw InputError("{}: {}", display_name(table_.file().path), remark);
  table_.note(remark);
}

}  // namespace armbound
