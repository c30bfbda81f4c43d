#include "proofs-check/certificate/json_writer.hpp"

#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>

#include <algorithm>
#include <cmath>

namespace armbound {

struct JsonWriter::State {
  rapidjson::StringBuffer buffer;
  rapidjson::PrettyWriter<rapidjson::StringBuffer> writer{buffer};
};

JsonWriter::JsonWriter() : state_(std::make_unique<State>()) { state_->writer.SetIndent(' ', 1); }
JsonWriter::~JsonWriter() = default;

JsonWriter& JsonWriter::begin_object() {
  state_->writer.StartObject();
  return *this;
}
JsonWriter& JsonWriter::end_object() {
  state_->writer.EndObject();
  return *this;
}
JsonWriter& JsonWriter::begin_array() {
  state_->writer.StartArray();
  return *this;
}
JsonWriter& JsonWriter::end_array() {
  state_->writer.EndArray();
  return *this;
}
JsonWriter& JsonWriter::key(std::string_view name) { return string(name); }
JsonWriter& JsonWriter::string(std::string_view text) {
  unsigned char escapes = 0;
  for (const unsigned char c : text) escapes |= c < ' ' || c == '"' || c == '\\' ? 1 : 0;
  if (escapes != 0) {
    state_->writer.String(text.data(), static_cast<rapidjson::SizeType>(text.size()));
    return *this;
  }
  // With nothing to escape, one copy is far quicker than RapidJSON's loop over the characters.
  state_->writer.RawValue("\"", 1, rapidjson::kStringType);
  *std::ranges::copy(text, state_->buffer.Push(text.size() + 1)).out = '"';
  return *this;
}
JsonWriter& JsonWriter::integer(std::uint64_t value) {
  state_->writer.Uint64(value);
  return *this;
}
JsonWriter& JsonWriter::number(std::optional<double> value) {
  if (!value || !std::isfinite(*value)) return null();
  state_->writer.Double(*value);
  return *this;
}
JsonWriter& JsonWriter::boolean(bool value) {
  state_->writer.Bool(value);
  return *this;
}
JsonWriter& JsonWriter::null() {
  state_->writer.Null();
  return *this;
}

std::string JsonWriter::finish() const {
  std::string text;
  text.reserve(state_->buffer.GetSize() + 1);
  text.append(state_->buffer.GetString(), state_->buffer.GetSize()).push_back('\n');
  return text;
}

}  // namespace armbound
