package main

// #include "bridge.h"
import "C"

import (
	"sync"
	"sync/atomic"
)

// lastGeneration numbers the objects of every kind, so that no handle is ever valid twice.
var lastGeneration atomic.Uint64

// table holds the objects of one kind that C has handles to.
type table[T any] struct {
	kind    string
	objects sync.Map
}

func (t *table[T]) add(object T) C.uint64_t {
	generation := C.uint64_t(lastGeneration.Add(1))
	t.objects.Store(generation, object)
	return generation
}

// create makes an object, and stores its handle where the caller asked.
func (t *table[T]) create(out *C.uint64_t, build func() (T, error)) C.bvhcheck_status {
	return guard(func() error {
		if out == nil {
			return misusef("the pointer to the new %s is NULL", t.kind)
		}
		*out = 0
		object, err := build()
		if err == nil {
			*out = t.add(object)
		}
		return err
	})
}

func (t *table[T]) get(generation C.uint64_t) (T, error) {
	object, ok := t.objects.Load(generation)
	if !ok {
		var none T
		return none, t.badHandle(generation)
	}
	return object.(T), nil
}

func (t *table[T]) badHandle(generation C.uint64_t) error {
	if generation == 0 {
		return misusef("the %s is null", t.kind)
	}
	return misusef("the %s has been destroyed, or never was one", t.kind)
}

// remove ends a handle. A null one is ignored.
func (t *table[T]) remove(generation C.uint64_t) error {
	if _, ok := t.objects.LoadAndDelete(generation); !ok && generation != 0 {
		return t.badHandle(generation)
	}
	return nil
}

// exclusive guards an object that serves one thread at a time.
type exclusive struct{ busy atomic.Bool }

// alone calls use, unless another thread has the object.
func (e *exclusive) alone(kind string, use func() error) error {
	if !e.busy.CompareAndSwap(false, true) {
		return misusef("the %s is in use on another thread", kind)
	}
	defer e.busy.Store(false)
	return use()
}

// with calls use on the object of a handle, which stays valid meanwhile.
func with[T interface {
	alone(string, func() error) error
}](t *table[T], generation C.uint64_t, use func(T) error) error {
	object, err := t.get(generation)
	if err != nil {
		return err
	}
	return object.alone(t.kind, func() error {
		// Another thread may have destroyed it since.
		if _, err := t.get(generation); err != nil {
			return err
		}
		return use(object)
	})
}
