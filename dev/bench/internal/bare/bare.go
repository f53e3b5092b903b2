// Package bare reads and writes a TCP socket that nothing watches, with one system call and no more. It needs Linux.
package bare

// Socket is a descriptor whose calls never wait.
type Socket int
