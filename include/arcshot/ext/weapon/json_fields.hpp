// The members of a JSON object that a person wrote, with a message for each way in which one can be wrong.
#pragma once

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cstddef>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace arcshot::detail {

struct json_error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// With twelve digits, which drops what a change of unit leaves: 153.9 for 153.90000000000003.
inline std::string short_text(double value) {
  std::array<char, 32> digits{};
  return {
      digits.data(),
      std::to_chars(digits.data(), digits.data() + digits.size(), value, std::chars_format::general, 12).ptr};
}

inline double shortened(double value) { return nlohmann::json::parse(short_text(value)).get<double>(); }

/// Comments are allowed. A key that is given twice is not, since one of its values would be lost.
inline nlohmann::json parse_json(std::string_view text) {
  using event = nlohmann::json::parse_event_t;
  std::vector<std::set<std::string>> keys;
  const auto watch = [&](int /*depth*/, event what, const nlohmann::json& value) {
    if (what == event::object_start) keys.emplace_back();
    if (what == event::object_end) keys.pop_back();
    if (what == event::key && !keys.back().insert(value.get<std::string>()).second)
      throw json_error{value.dump() + " is given twice."};
    return true;
  };
  try {
    return nlohmann::json::parse(text, watch, true, true);
  } catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();  // It starts with the library's code, in brackets.
    throw json_error{"The file is not valid JSON:" + std::string{cause.substr(cause.find(']') + 1)} + '.'};
  }
}

/// Each getter gives nothing for a member that is missing or null, and throws `json_error` for a wrong one.
class json_fields {
 public:
  /// `path` leads to the object, such as `sight`; it is empty for the whole document.
  json_fields(const nlohmann::json& object, std::string path) : object_{&object}, path_{std::move(path)} {
    if (!object.is_object())
      throw json_error{(path_.empty() ? "The file" : path_) + " must be a JSON object, in braces."};
  }

  std::optional<double> number(const char* key, double lowest, double highest) {
    const nlohmann::json* value = take(key);
    if (value == nullptr) return std::nullopt;
    if (!value->is_number() || *value < lowest || *value > highest)
      refuse(key, "must be a number from " + short_text(lowest) + " to " + short_text(highest) +
                      (value->is_string() ? ", without quotation marks" : ""));
    return value->get<double>();
  }

  std::optional<std::string> text(const char* key) {
    const nlohmann::json* value = take(key);
    if (value == nullptr) return std::nullopt;
    if (!value->is_string()) refuse(key, "must be text, in quotation marks");
    return value->get<std::string>();
  }

  bool has(const char* key) { return take(key) != nullptr; }

  /// Whether the member is this word.
  bool take_if(const char* key, const char* word) {
    const nlohmann::json* value = take(key);
    return value != nullptr && *value == word;
  }

  /// The enumerator that stands at the place of the member's text among `names`, in any letter case.
  template <class Enum>
  std::optional<Enum> choice(const char* key, std::span<const std::string_view> names) {
    const std::optional<std::string> name = text(key);
    if (!name) return std::nullopt;
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    const auto found = std::ranges::find_if(
        names, [&](auto known) { return std::ranges::equal(known, *name, {}, lower, lower); });
    if (found == names.end()) refuse(key, "must be one of: " + listed(names));
    return static_cast<Enum>(found - names.begin());
  }

  /// An empty object, if the member is missing.
  json_fields object(const char* key) {
    static const nlohmann::json empty = nlohmann::json::object();
    const nlohmann::json* value = take(key);
    return {value != nullptr ? *value : empty, path_to(key)};
  }

  /// A list of at least one object.
  std::vector<json_fields> objects(const char* key, std::size_t most) {
    const nlohmann::json* list = take(key);
    if (list == nullptr || !list->is_array() || list->empty() || list->size() > most)
      refuse(key, "must be a list of 1 to " + std::to_string(most) + " objects");
    std::vector<json_fields> items;
    for (const nlohmann::json& item : *list)
      items.emplace_back(item, path_to(key) + '[' + std::to_string(items.size()) + ']');
    return items;
  }

  /// A key that no getter asked for is probably misspelt, and its value would be lost.
  void refuse_the_rest() const {
    for (const auto& member : object_->items())
      if (std::ranges::count(known_, member.key()) == 0)
        refuse(nlohmann::json(member.key()).dump(), "means nothing; the keys there are: " + listed(known_));
  }

  [[noreturn]] void refuse(const std::string& key, const std::string& cause) const {
    throw json_error{path_to(key) + ' ' + cause + '.'};
  }

 private:
  static std::string listed(std::span<const std::string_view> words) {
    std::string list;
    for (const std::string_view word : words) list.append(list.empty() ? "" : ", ").append(word);
    return list;
  }

  [[nodiscard]] std::string path_to(const std::string& key) const {
    return path_.empty() ? key : path_ + '.' + key;
  }

  const nlohmann::json* take(const char* key) {
    if (std::ranges::count(known_, key) == 0) known_.emplace_back(key);
    const auto found = object_->find(key);
    return found == object_->end() || found->is_null() ? nullptr : &*found;
  }

  const nlohmann::json* object_;
  std::string path_;
  std::vector<std::string_view> known_;
};

}  // namespace arcshot::detail
