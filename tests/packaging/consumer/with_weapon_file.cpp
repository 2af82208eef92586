// A user of arcshot::weapon_file.
#include <arcshot/ext/weapon_file.hpp>

int main() {  // NOLINT(bugprone-exception-escape): the JSON library throws only if it is misused
  const arcshot::weapon_file_result read =
      arcshot::parse_weapon_file(R"({"arcshot_weapon": 1, "charges": [{"speed": 80}]})");
  return read && read.weapon.gun.weapon.init_speed == 80 ? 0 : 1;
}
