#include "src/io/summary_words.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <unordered_map>
#include <vector>

#include "src/io/text.hpp"
#include "src/io/written_number.hpp"

namespace armbound {
namespace {

constexpr std::string_view kTotalNames =
    "total|totals|grand total|subtotal|subtotals|sub total|sum|overall|summe|gesamt|insgesamt|"
    "gesamtsumme|gesamtergebnis|zwischensumme|teilergebnis|totaux|total général|sous total|somme|"
    "total general|totales|total geral|totale|totali|totale complessivo|subtotale|totaal|"
    "eindtotaal|subtotaal|totalt|i alt|yhteensä|razem|ogółem|łącznie|celkem|spolu|összesen|ukupno|"
    "skupaj|toplam|genel toplam|σύνολο|итого|итог|общий итог|всего|разом|всього|общо|סה כ|المجموع|"
    "الإجمالي|कुल|รวม|tổng|tổng cộng|jumlah|合計|合计|総計|总计|總計|小計|小计|汇总|합계|총계|소계";
constexpr std::string_view kAverageNames = "average|mean";
/// These are hints within a longer name too.
constexpr std::string_view kHintWords =
    "avg|durchschnitt|mittelwert|ergebnis|moyenne|promedio|gemiddelde|medelvärde|średnia|среднее|"
    "ortalama|平均|평균|集計|summa|suma|soma|somma|combined|pooled|aggregate|summary|σ|∑|ø|⌀";
/// These are too common for that.
constexpr std::string_view kHintNames = "alle|tous|tout|todos|todo|tutti|все|全体|전체|media|média";

constexpr std::size_t kLongestSummaryName = 80;

/// Spaces and ASCII punctuation part the words.
std::vector<std::string_view> words_in(std::string_view folded) {
  const auto is_in_word = [](unsigned char c) {
    return c >= 0x80 || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
  };
  std::vector<std::string_view> words;
  for (const auto* at = folded.begin(); at != folded.end();) {
    const auto* first = std::find_if(at, folded.end(), is_in_word);
    at = std::find_if_not(first, folded.end(), is_in_word);
    if (first != at) words.emplace_back(first, at);
  }
  return words;
}

struct SummaryWord {
  RowMark mark = RowMark::kNone;
  bool counts_within_a_name = false;
};

SummaryWord look_up_summary(std::string_view folded) {
  static const auto known = [] {
    std::unordered_map<std::string, SummaryWord> all;
    const auto add = [&](std::string_view list, SummaryWord meaning) {
      for (const std::string_view name : split_at(list, '|')) all[formless(name)] = meaning;
    };
    add(kTotalNames, {RowMark::kTotal, true});
    add(kAverageNames, {RowMark::kAverage, true});
    add(kHintWords, {RowMark::kHint, true});
    add(kHintNames, {RowMark::kHint, false});
    return all;
  }();
  std::string phrase;
  for (const std::string_view word : words_in(folded))
    phrase.append(phrase.empty() ? "" : " ").append(word);
  const auto found = known.find(phrase);
  return found == known.end() ? SummaryWord{} : found->second;
}

}  // namespace

RowMark mark_of(std::string_view name) {
  constexpr std::size_t kMostWords = 4;
  if (name.size() < 2 || name.size() > kLongestSummaryName ||
      std::ranges::all_of(name, [](unsigned char c) { return c < 'A'; })) {
    return RowMark::kNone;
  }
  const std::string folded = formless(name);
  if (const RowMark whole = look_up_summary(folded).mark; whole != RowMark::kNone) return whole;
  const std::size_t head = folded.find_first_of(":(");
  if (head != std::string::npos && look_up_summary(folded.substr(0, head)).mark == RowMark::kTotal)
    return RowMark::kTotal;
  const std::vector<std::string_view> words = words_in(folded);
  if (words.empty() || words.size() > kMostWords) return RowMark::kNone;
  const auto hints = [](std::string_view word) {
    return look_up_summary(word).counts_within_a_name;
  };
  return (words.size() <= 2 && words.front() == "all") ||
                 (words.size() > 1 && std::ranges::any_of(words, hints))
             ? RowMark::kHint
             : RowMark::kNone;
}

bool is_heading_of_time(std::string_view heading) {
  static const std::vector<std::string_view> times = split_at(
      "day|date|week|month|hour|period|timestamp|weekday|datum|tag|woche|monat|jour|semaine|mois|"
      "fecha|día|dia|semana|giorno|dag|дата|день|日付|日期",
      '|');
  const std::string folded = formless(heading);
  return std::ranges::any_of(
      words_in(folded), [](std::string_view word) { return std::ranges::count(times, word) > 0; });
}

bool is_heading_of_running_total(std::string_view heading) {
  const std::string folded = formless(heading);
  std::string phrase = " ";
  for (const std::string_view word : words_in(folded)) phrase.append(word).append(" ");
  return std::ranges::any_of(
      split_at("cumul|kumul|_cum_|_cume_|cumsum|_running|_to_date_|todate_|_so_far_|_ytd_|_mtd_|"
               "累計|累计|累積|누적|накоп",
               '|'),
      [&](std::string_view sign) {
        std::string spaced(sign);
        std::ranges::replace(spaced, '_', ' ');
        return phrase.find(spaced) != std::string::npos;
      });
}

bool is_sql_null(std::string_view cell) {
  constexpr std::array<std::string_view, 6> kNulls{"NULL",   "\\N",    "(null)",
                                                   "(NULL)", "[NULL]", "<null>"};
  return std::ranges::count(kNulls, cell) > 0;
}

bool may_be_null(std::string_view cell) {
  return !cell.empty() && (is_missing(cell) || is_sql_null(cell));
}

Statistic statistic_named(std::string_view name) {
  constexpr std::size_t kLongestName = 24;
  static const auto known = [] {
    std::unordered_map<std::string, Statistic> all;
    const auto add = [&](std::string_view list, Statistic statistic) {
      for (const std::string_view word : split_at(list, '|')) all.emplace(word, statistic);
    };
    add("min|minimum|lowest|smallest|mínimo|minimo", Statistic::kLeast);
    add("max|maximum|highest|largest|máximo|massimo", Statistic::kGreatest);
    add("median|50%|médiane|mediana|mediaan", Statistic::kMedian);
    add("avg|mittelwert|durchschnitt|moyenne|promedio|media|média", Statistic::kMean);
    add("count|n|samplesize|anzahl|nombre|recuento", Statistic::kCount);
    add("sd|std|stdev|stddev|stdevs|stdevp|stddeviation|standarddeviation|stabw|"
        "standardabweichung|écarttype|Écarttype|desvest|desviaciónestándar",
        Statistic::kDeviation);
    add("var|vars|varp|variance|samplevariance|varianz|varianza", Statistic::kVariance);
    add("se|sem|stderr|stderror|standarderror", Statistic::kError);
    add("mode|range|iqr|q1|q3|25%|75%|p90|p95|p99|cv|ci|95%ci|skewness|kurtosis",
        Statistic::kOther);
    return all;
  }();
  name = name.substr(0, name.find('('));
  if (name.empty() || name.size() > kLongestName) return Statistic::kNone;
  std::string word = lower_case(name);
  std::erase_if(word,
                [](char c) { return c == ' ' || c == '.' || c == '_' || c == '-' || c == ':'; });
  const auto found = known.find(word);
  return found == known.end() ? Statistic::kNone : found->second;
}

}  // namespace armbound
