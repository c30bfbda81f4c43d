#include "src/program/ranks.hpp"

#include <fmt/core.h>
#include <mpi.h>

#include <optional>

#include "proofs-check/error.hpp"
#include "src/store/batch.hpp"

// MPI's default handler ends the whole job on a failed call, so no result is checked here.

namespace armbound {
namespace {

enum Tag { kText, kFailure };

void send(const std::string& text, int rank, Tag tag = kText) {
  MPI_Send(text.data(), static_cast<int>(text.size()), MPI_CHAR, rank, tag, MPI_COMM_WORLD);
}

std::pair<Tag, std::string> receive(int rank) {
  MPI_Status status;
  int size = 0;
  MPI_Probe(rank, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
  MPI_Get_count(&status, MPI_CHAR, &size);
  std::string text(size, '\0');
  MPI_Recv(text.data(), size, MPI_CHAR, rank, status.MPI_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return {static_cast<Tag>(status.MPI_TAG), std::move(text)};
}

/// An order is a batch with no runs yet, and with the further members `until` and `threads`.
std::string order_for(const Runs& runs) {
  JsonWriter json;
  begin_batch(json, {fields_of(runs.bandit, runs.experiment), runs.first, runs.first,
                     runs.play(runs.first, runs.first)});
  json.key("until").integer(runs.end).key("threads").integer(runs.experiment.threads);
  return json.end_object().finish();
}

std::string carry_out(const Json& order) {
  Batch batch = read_batch(order);
  auto [bandit, experiment, orientation] = job_from(batch.job);
  experiment.threads = std::stoull(std::string(order.at("threads").text()));
  batch.end = std::stoull(std::string(order.at("until").text()));
  batch.tally = runs_of(bandit, experiment).play(batch.first, batch.end);
  return batch_text(batch);
}

/// Plays orders until an empty one comes.
void serve() {
  for (std::string order; !(order = receive(0).second).empty();) {
    try {
      send(carry_out(Json::parse(order)), 0);
    } catch (const std::exception& error) {
      send(error.what(), 0, kFailure);
    }
  }
}

class Ranks : public Runner {
 public:
  Ranks() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }
  ~Ranks() override {
    if (is_first()) {
      while (answered_ < asked_) receive(++answered_);
      for (int rank = 1; rank < size_; ++rank) send("", rank);
    }
    MPI_Finalize();
  }
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;

  [[nodiscard]] bool is_first() const { return rank_ == 0; }
  [[nodiscard]] std::uint64_t processes() const override { return size_; }

  /// On the first rank: one whose text differs from its own, if any does.
  [[nodiscard]] std::optional<int> dissenter(const std::string& text) const {
    std::optional<int> found;
    if (!is_first()) send(text, 0);
    for (int rank = 1; is_first() && rank < size_; ++rank) {
      if (receive(rank).second != text) found = rank;
    }
    return found;
  }

  Tally tally(const Runs& runs) override {
    if (!runs.are_portable()) return tally_with(nullptr, runs);
    for (asked_ = answered_ = 0; asked_ + 1 < size_; ++asked_)
      send(order_for(runs.share(asked_ + 1, size_)), asked_ + 1);
    Tally total = tally_with(nullptr, runs.share(0, size_));
    while (answered_ < asked_) {
      const auto [tag, text] = receive(++answered_);
      if (tag == kFailure) throw InputError("rank {}: {}", answered_, text);
      total.merge(read_batch(Json::parse(text)).tally);
    }
    return total;
  }

 private:
  int rank_ = 0;
  int size_ = 1;
  /// The last ranks that were sent the current order, and that have answered it.
  int asked_ = 0;
  int answered_ = 0;
};

}  // namespace

int run_on_ranks(const std::string& words, const std::function<int(Runner*)>& command) {
  Ranks ranks;
  if (const auto rank = ranks.dissenter(fmt::format("{} {}", program_version(), words)))
    throw InputError("rank {} has another command or version than rank 0", *rank);
  if (ranks.is_first()) return command(&ranks);
  serve();
  return 0;
}

}  // namespace armbound
