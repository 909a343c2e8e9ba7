package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"

	"github.com/go-json-experiment/json"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/internal/digest"
)

// This file is what all of a store's chains share: the key and the counter.

const (
	keyFile, keySchema     = "key.json", "surety/key/v1"
	orderFile, orderSchema = "order.json", "surety/order/v1"
)

type storedKey struct {
	Schema string     `json:"schema"`
	Key    digest.Key `json:"key"`
}

// Key returns the store's secret, and makes one if there is none. Records that were written with
// another key still count as history, and are never reused.
func (s Store) Key() (digest.Key, error) {
	data, err := s.Disk.Read(keyFile)
	if errors.Is(err, fs.ErrNotExist) {
		fresh := storedKey{Schema: keySchema}
		rand.Read(fresh.Key[:])
		if data, err = json.Marshal(fresh); err == nil {
			err = s.Disk.Create(keyFile, data)
		}
		if errors.Is(err, fs.ErrExist) {
			data, err = s.Disk.Read(keyFile)
		}
	}
	if err != nil {
		return digest.Key{}, err
	}
	var stored storedKey
	if json.Unmarshal(data, &stored) != nil || stored.Schema != keySchema || stored.Key == (digest.Key{}) {
		return digest.Key{}, fmt.Errorf("the evidence folder's %s is damaged: restore it, or delete it and give up reuse of earlier results", keyFile)
	}
	return stored.Key, nil
}

type storedOrder struct {
	Schema string `json:"schema"`
	Order  int    `json:"order"`
}

// nextOrder takes a number above all that were taken. It only orders the list of all attempts, so a
// counter that is missing or damaged is counted again.
func (s Store) nextOrder(chain *history.Chain) (int, error) {
	var stored storedOrder
	if data, err := s.Disk.Read(orderFile); err != nil || json.Unmarshal(data, &stored) != nil || stored.Schema != orderSchema {
		stored = storedOrder{Schema: orderSchema}
		chains, _ := s.All()
		for _, other := range chains {
			stored.Order = max(stored.Order, other.Order)
		}
	}
	stored.Order = max(stored.Order, chain.Order) + 1
	data, err := json.Marshal(stored)
	if err == nil {
		err = s.Disk.Replace(orderFile, data)
	}
	return stored.Order, err
}
