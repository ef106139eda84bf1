package main

func Example() {
	main()
	// Output:
	// sail at 0x0 (node 0): error: the box's max y is 1, but primitive 0 of geometry 0 reaches 1.5; the box cuts off 1 primitive [geometry.outside-box]
	// invalid: 1 error, 0 warnings
}
