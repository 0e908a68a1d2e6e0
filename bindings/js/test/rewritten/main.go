// Command rewritten prints the results of the kinds of code that the build rewrites, which Footwork itself seldom reaches.
package main

import (
	"fmt"
	"math"
	"runtime"
)

type node struct {
	next  *node
	bytes [29]byte
}

// grow fills the stack, so that it moves and every frame is entered again.
func grow(depth int) int {
	if depth == 0 {
		runtime.GC()
		return 0
	}
	var ballast [100]int
	ballast[depth%100] = depth
	return grow(depth-1) + ballast[depth*7%100]
}

// tangle leaves, and enters again, loops that overlap.
func tangle(n int) (sum int) {
	if n%2 == 0 {
		goto second
	}
first:
	sum += grow(n)
second:
	for i := range n % 5 {
		for j := range i {
			if runtime.Gosched(); (i+j+n)%3 == 0 {
				break
			}
			sum = 3*sum + j
		}
	}
	if n--; n%3 == 0 && n > 0 {
		goto first
	}
	if sum ^= n; n > 0 {
		goto second
	}
	return sum
}

func walk(n *node, steps int) (reached int, problem any) {
	defer func() { problem = fmt.Sprint(recover(), grow(300)) }()
	for ; reached < steps; reached++ {
		copied := *n
		n.bytes, n = [29]byte{}, copied.next
		reached += int(copied.bytes[28])
	}
	return reached, nil
}

func main() {
	for n := range 20 {
		fmt.Println(tangle(n))
	}
	list := &node{next: &node{bytes: [29]byte{0: 1, 28: 2}}, bytes: [29]byte{28: 3}}
	fmt.Println(walk(list, 100))
	fmt.Println(list.bytes, list.next.bytes)
	numbers := []float64{0, math.Copysign(0, -1), 1, -1, math.Inf(1), math.Inf(-1), math.NaN(), 5e-324}
	for _, a := range numbers {
		for _, b := range numbers {
			fmt.Println(min(a, b), max(a, b))
		}
	}
}
