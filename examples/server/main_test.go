package main

func Example() {
	main()
	// Output:
	// player 1 joins as cmc
	// player 2 joins as parkour
	// player 1 respawns
	// player 2 respawns
	// player 1 leaves, falling
}
