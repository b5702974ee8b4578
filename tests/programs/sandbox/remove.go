// Removes the file TARGET.
package main

import "os"

func main() {
	if err := os.Remove(os.Getenv("TARGET")); err != nil {
		panic(err)
	}
	os.Stdout.WriteString("1\n")
}
