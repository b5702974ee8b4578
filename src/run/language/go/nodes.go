// Reads and writes lists and trees. A list is a tree whose nodes have one link.

package main

import (
	gridfuzzJSON "encoding/json"
	gridfuzzReflect "reflect"
)

// gridfuzzFields gives the positions of a node's value and of its links.
func gridfuzzFields(pointer gridfuzzReflect.Type) (value int, links []int) {
	position := func(name string) int {
		field, _ := pointer.Elem().FieldByName(name)
		return field.Index[0]
	}
	if pointer.Elem().Name() == "ListNode" {
		return position("Val"), []int{position("Next")}
	}
	return position("Val"), []int{position("Left"), position("Right")}
}

func gridfuzzReadNodes(items []interface{}, pointer gridfuzzReflect.Type) gridfuzzReflect.Value {
	value, links := gridfuzzFields(pointer)
	var nodes []gridfuzzReflect.Value
	for place, item := range items {
		if item == nil {
			continue
		}
		node := gridfuzzReflect.New(pointer.Elem())
		number, _ := item.(gridfuzzJSON.Number).Int64()
		node.Elem().Field(value).SetInt(number)
		if place > 0 {
			nodes[(place-1)/len(links)].Elem().Field(links[(place-1)%len(links)]).Set(node)
		}
		nodes = append(nodes, node)
	}
	return append(nodes, gridfuzzReflect.Zero(pointer))[0]
}

// A path that never ends comes to a node that it also had half way.
func gridfuzzHasCycle(node gridfuzzReflect.Value, links []int, path *[]uintptr) bool {
	if node.IsNil() {
		return false
	}
	depth := len(*path)
	if depth > 0 && (*path)[depth/2] == node.Pointer() {
		return true
	}
	for _, link := range links {
		*path = append((*path)[:depth], node.Pointer())
		if gridfuzzHasCycle(node.Elem().Field(link), links, path) {
			return true
		}
	}
	return false
}

func gridfuzzWriteNodes(root gridfuzzReflect.Value) string {
	value, links := gridfuzzFields(root.Type())
	if gridfuzzHasCycle(root, links, new([]uintptr)) {
		return "cycle"
	}
	order := []gridfuzzReflect.Value{root}
	items, end := []interface{}{}, 0
	for i := 0; i < len(order); i++ {
		if order[i].IsNil() {
			items = append(items, nil)
			continue
		}
		items, end = append(items, order[i].Elem().Field(value).Int()), i+1
		for _, link := range links {
			order = append(order, order[i].Elem().Field(link))
		}
	}
	text, _ := gridfuzzJSON.Marshal(items[:end])
	return string(text)
}
