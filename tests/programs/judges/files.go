// Reads stone.in and writes stone.out.
package main

import "os"

func main() {
	text, _ := os.ReadFile("stone.in")
	os.WriteFile("stone.out", text, 0o600)
}
