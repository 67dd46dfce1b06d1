// The floor for start-up: a program that links the C++ runtime and prints one line.
#include <iostream>

int main() {
  std::cout << "empty\n";
}
