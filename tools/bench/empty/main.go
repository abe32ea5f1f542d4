// Command empty is the floor: what any Go program costs to start.
package main

func main() {}
