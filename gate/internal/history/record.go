package history

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/surety/surety/internal/digest"
)

// The schemas of a chain's files.
const (
	EventSchema = "surety/event/v1"
	HeadSchema  = "surety/head/v1"
)

// record is an event as it is stored. SHA256 covers the other two, so any change to the file shows.
// MAC is keyed, and says which store wrote the event.
type record struct {
	SHA256 string         `json:"sha256"`
	MAC    string         `json:"mac"`
	Event  jsontext.Value `json:"event"`
}

func newRecord(event []byte, mac string) record {
	return record{SHA256: digest.Of(mac, string(event)), MAC: mac, Event: event}
}

func (r record) bytes() []byte {
	return fmt.Appendf(nil, `{"sha256":%q,"mac":%q,"event":%s}`+"\n", r.SHA256, r.MAC, r.Event)
}

func (r record) authentic(key digest.Key) bool { return r.MAC == key.Of(string(r.Event)) }

func decodeRecord(data []byte) (r record, event Event, err error) {
	if json.Unmarshal(data, &r) != nil || !bytes.Equal(data, newRecord(r.Event, r.MAC).bytes()) {
		return r, event, errors.New("it was altered")
	}
	if json.Unmarshal(r.Event, &event, json.RejectUnknownMembers(true)) != nil || event.Schema != EventSchema {
		return r, event, errors.New("it is not a " + EventSchema + " record, and may be from a newer Surety")
	}
	return r, event, nil
}

// Head is the content of the file, kept apart from the events, that says how far the chain goes.
func (c *Chain) Head() []byte {
	return fmt.Appendf(nil, `{"schema":%q,"length":%d,"sha256":%q}`+"\n", HeadSchema, c.Length, c.newest)
}

// Append adds a change to the chain, and returns the record to store.
func (c *Chain) Append(key digest.Key, change Change, order int, at string) ([]byte, error) {
	event := Event{Schema: EventSchema, Subject: c.Subject, Sequence: c.Length + 1, Order: order, Previous: c.newest, At: at, Change: change}
	encoded, err := json.Marshal(event, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return nil, err
	}
	r := newRecord(encoded, key.Of(string(encoded)))
	return r.bytes(), c.apply(r, event)
}

// Fold verifies the records of the chain with this name against each other and against its head.
// A writer that stopped between its record and the head leaves the head behind, which is no damage.
func Fold(name string, head []byte, records [][]byte) (*Chain, error) {
	c := &Chain{}
	reached := bytes.Equal(head, c.Head())
	for i, data := range records {
		r, event, err := decodeRecord(data)
		if err == nil && event.Subject.Name() != name {
			err = errors.New("it belongs to another chain")
		}
		if err == nil {
			err = c.apply(r, event)
		}
		if err != nil {
			return nil, fmt.Errorf("record %d: %w", i+1, err)
		}
		reached = reached || bytes.Equal(head, c.Head())
	}
	if !reached {
		return nil, fmt.Errorf("record %d is missing, or the head was altered", c.Length+1)
	}
	return c, nil
}
