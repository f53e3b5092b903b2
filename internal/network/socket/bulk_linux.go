package socket

import (
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// bulkSize is how many sockets share a system call. More would gain little, and hold up the first for longer.
const bulkSize = 64

// The operations of linux/aio_abi.h.
const (
	bulkRead  = 0
	bulkWrite = 1
)

// bulk reads or writes many sockets with one io_submit(2), as entering the kernel can cost as much as the transfer.
// On a socket that never blocks, that call is not asynchronous at all. Unlike io_uring, containers may make it.
type bulk struct {
	jobs []job
	// bytes is where the jobs' data is.
	bytes []byte

	// context is zero if the kernel gave none.
	context  uintptr
	requests [bulkSize]aioRequest
	pointers [bulkSize]*aioRequest
	results  [bulkSize]aioResult
}

// job is one transfer. Its conn is held, so the descriptor stays open.
type job struct {
	conn   *conn
	fd     int
	data   []byte
	count  int
	err    error
	isDone bool
}

// aioRequest is struct iocb, and aioResult is struct io_event.
type (
	aioRequest struct {
		job, _         uint64
		operation, _   uint16
		fd             uint32
		buffer, length uint64
		_              [3]uint64
	}
	aioResult struct {
		job, _    uint64
		result, _ int64
	}
)

// idleBulks are kept for good, since freeing a context takes the kernel many milliseconds.
var idleBulks struct {
	sync.Mutex
	list []*bulk
}

func takeBulk() *bulk {
	idleBulks.Lock()
	defer idleBulks.Unlock()
	if last := len(idleBulks.list) - 1; last >= 0 {
		b := idleBulks.list[last]
		idleBulks.list = idleBulks.list[:last]
		return b
	}
	b := &bulk{bytes: make([]byte, 0, largeRead)}
	_, _, _ = unix.Syscall(unix.SYS_IO_SETUP, bulkSize, uintptr(unsafe.Pointer(&b.context)), 0)
	return b
}

func (b *bulk) free() {
	clear(b.jobs)
	b.jobs, b.bytes = b.jobs[:0], b.bytes[:0]
	idleBulks.Lock()
	defer idleBulks.Unlock()
	idleBulks.list = append(idleBulks.list, b)
}

// run does every job. What the kernel refuses in bulk, for any reason, is tried with a plain call.
func (b *bulk) run(operation uint16, plain func(fd int, data []byte) (int, error)) {
	// A bulk takes two calls itself.
	if len(b.jobs) > 2 && b.context != 0 {
		b.collect(b.submit(operation))
	}
	for i := range b.jobs {
		if j := &b.jobs[i]; !j.isDone {
			j.count, j.err = plain(j.fd, j.data)
		}
	}
}

func (b *bulk) submit(operation uint16) (taken int) {
	for i, j := range b.jobs {
		b.pointers[i], b.requests[i] = &b.requests[i], aioRequest{
			job: uint64(i), operation: operation, fd: uint32(j.fd),
			buffer: uint64(uintptr(unsafe.Pointer(unsafe.SliceData(j.data)))), length: uint64(len(j.data)),
		}
	}
	taken, _ = outcome(unix.RawSyscall(unix.SYS_IO_SUBMIT, b.context, uintptr(len(b.jobs)), uintptr(unsafe.Pointer(&b.pointers))))
	for i := range taken {
		// Until its result says otherwise, a job may have moved bytes, and so must not be repeated.
		b.jobs[i].isDone, b.jobs[i].err = true, unix.EIO
	}
	return taken
}

func (b *bulk) collect(owed int) {
	for owed > 0 {
		count, err := outcome(unix.RawSyscall6(unix.SYS_IO_GETEVENTS,
			b.context, uintptr(owed), uintptr(owed), uintptr(unsafe.Pointer(&b.results)), 0, 0))
		if err != nil && !mustWait(err) {
			b.context = 0
			return
		}
		for _, result := range b.results[:count] {
			j := &b.jobs[result.job]
			j.isDone, j.count, j.err = result.result >= 0, int(result.result), nil
		}
		owed -= count
	}
}
