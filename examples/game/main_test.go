package main

func Example() {
	main()
	// Output:
	// walking at [-300 0 -6]
	// walking at [138 0 2]
	// walking at [638 0 2]
	// walking at [1138 0 196]
	// walking at [1638 0 202]
	// falling at [2138 0 415]
}
