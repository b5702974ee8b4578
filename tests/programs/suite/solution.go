// Solves P1002, except that on one input it does what BEHAVIOUR names.
package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"time"
)

func recurse() int { return recurse() + 1 }

func misbehave(behaviour string) int {
	var kept [][]byte
	switch behaviour {
	case "crash":
		panic("on purpose")
	case "index":
		kept[1] = nil // bad index
	case "sleep":
		time.Sleep(1000 * time.Second)
	case "recurse":
		recurse()
	case "child":
		exec.Command("sleep", "1000").Start()
	case "wrong":
		return 1
	}
	for behaviour == "loop" {
	}
	for behaviour == "flood" {
		os.Stdout.Write(bytes.Repeat([]byte("1"), 4000))
	}
	for behaviour == "hog" {
		kept = append(kept, bytes.Repeat([]byte("1"), 1<<20))
	}
	return 0
}

func main() {
	var n, m, x, y int
	fmt.Scan(&n, &m, &x, &y)
	row := [22]int{0, 1}
	for i := 0; i <= n; i++ {
		for j := 0; j <= m; j++ {
			row[j+1] += row[j]
			if distance := (i-x)*(i-x) + (j-y)*(j-y); distance == 0 || distance == 5 {
				row[j+1] = 0
			}
		}
	}
	if [4]int{n, m, x, y} == [4]int{1, 1, 7, 9} {
		row[2] += misbehave(os.Getenv("BEHAVIOUR"))
	}
	fmt.Println(row[m+1])
}
