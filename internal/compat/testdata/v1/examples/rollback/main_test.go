package main

func Example() {
	main()
	// Output:
	// 1.0 s: jumped
	// 1.9 s: landed
	// drawn at x = 17 cm, ahead of the server's -3, after 0 corrections
}
