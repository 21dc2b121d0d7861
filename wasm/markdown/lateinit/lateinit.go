// Package lateinit puts off goldmark's initialisation until Run. It compiles some 20 patterns, which no request needs, and which
// would be a twentieth of each start of the core.
//
// Go initialises packages by path as their imports are ready. This one must import nothing slow to be ready, so that it comes before
// regexp, and so before goldmark.
package lateinit

import (
	"sync"
	"unsafe"
)

// task is the runtime's initTask. The addresses of a package's init functions follow it.
type task struct{ state, functions uint32 }

// done is the state of a task that the runtime skips.
const done = 2

//go:linkname util github.com/yuin/goldmark/util..inittask
var util task

//go:linkname parser github.com/yuin/goldmark/parser..inittask
var parser task

//go:linkname html github.com/yuin/goldmark/renderer/html..inittask
var html task

//go:linkname root github.com/yuin/goldmark..inittask
var root task

//go:linkname extensions github.com/yuin/goldmark/extension..inittask
var extensions task

var held = hold(&util, &parser, &html, &root, &extensions)

func hold(tasks ...*task) (held []*task) {
	for _, each := range tasks {
		if each.state != done {
			each.state, held = done, append(held, each)
		}
	}
	return held
}

// Run initialises goldmark, once. Call it before anything is parsed.
var Run = sync.OnceFunc(func() {
	for _, each := range held {
		addresses := unsafe.Slice((*uintptr)(unsafe.Add(unsafe.Pointer(each), unsafe.Sizeof(*each))), each.functions)
		for i := range addresses {
			// A func value points to its code's address.
			function := &addresses[i]
			(*(*func())(unsafe.Pointer(&function)))()
		}
	}
})
