package ready_test

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/digest"
)

// files is the evidence folder, as someone who goes round the store sees it.
type files interface {
	// read gives nil for a file that is not there.
	read(name string) []byte
	write(name string, data []byte)
	remove(name string)
	// spoil leaves something at a name that cannot be read, until it is removed.
	spoil(name string)
}

func (s *session) harm(folder, harm string) {
	result, log := folder+"/"+receipt.File, folder+"/"+receipt.StdoutLog
	switch harm {
	case "receiptDeleted":
		s.remove(result)
	case "receiptRespelled":
		s.write(result, slices.Concat(s.read(result), []byte("\n")))
	case "logAltered":
		s.write(log, []byte("ok\n"))
	}
}

func (s *session) repair() {
	for name, data := range s.backup {
		if s.remove(name); data != nil {
			s.write(name, data)
		}
	}
}

// record is a chain's file. The format is spelled out here because users' folders hold it.
type record struct {
	SHA256 string        `json:"sha256"`
	Event  history.Event `json:"event"`
}

// seal gives an event its right digest, as anyone can.
func seal(event []byte) []byte {
	return fmt.Appendf(nil, `{"sha256":%q,"mac":"","event":%s}`+"\n", digest.Of("", string(event)), event)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func decode(data []byte) (r record) {
	err := json.Unmarshal(data, &r)
	return must(r, err)
}

func backdated(record []byte) []byte {
	return bytes.Replace(record, []byte(`"at":"2`), []byte(`"at":"1`), 1)
}

func recordFile(subject history.Subject, sequence int) string {
	return fmt.Sprintf("chains/%s/%08d.json", subject.Name(), sequence)
}

func (s *session) damage(check, kind string) {
	subject := s.subject(check)
	head := "heads/" + subject.Name() + ".json"
	file := func(sequence int) string { return recordFile(subject, sequence) }
	s.backup = map[string][]byte{head: s.read(head)}
	length := 0
	for ; s.read(file(length+1)) != nil; length++ {
		s.backup[file(length+1)] = s.read(file(length + 1))
	}
	s.backup[file(length+1)], s.backup[file(0)] = nil, nil
	oldest, newest := s.read(file(1)), s.read(file(length))
	removeRecords := func() {
		for i := range length {
			s.remove(file(i + 1))
		}
	}
	switch kind {
	case "recordAltered":
		s.write(file(length), backdated(newest))
	case "recordPadded":
		s.write(file(1), slices.Concat([]byte(" "), oldest))
	case "recordResealed":
		s.write(file(1), seal(must(json.Marshal(decode(oldest).Event))))
	case "newestDeleted":
		s.remove(file(length))
	case "oldestDeleted":
		s.remove(file(1))
	case "recordUnreadable":
		s.spoil(file(length))
	case "strayFile":
		s.write(file(0), oldest)
	case "headDeleted":
		s.remove(head)
	case "headAltered":
		s.write(head, bytes.Replace(s.read(head), []byte(`"length":`), []byte(`"length":1`), 1))
	case "headUnreadable":
		s.spoil(head)
	case "onlyAttemptsLeft":
		removeRecords()
		s.remove(head)
	case "otherChain":
		removeRecords()
		other := history.Chain{Subject: history.Subject{Label: "other", Input: subject.Input}}
		s.write(file(1), must(other.Append(digest.Key{}, history.Change{Waive: &history.Waive{}}, 1, "")))
		s.write(head, other.Head())
	default:
		s.write(file(length+1), seal(forge(kind, decode(oldest), decode(newest))))
	}
}

func (r record) next(change history.Change) history.Event {
	e := r.Event
	e.Sequence, e.Order, e.Previous, e.Change = e.Sequence+1, e.Order+1, r.SHA256, change
	return e
}

// forge returns an event that would be the next of its chain, but for one flaw. The oldest is a start.
func forge(flaw string, oldest, newest record) []byte {
	e := newest.next(history.Change{Waive: &history.Waive{}})
	first, last, unknown := oldest.Event.Start.Attempt, oldest.Event.Start.Attempt, history.Handle(e.Subject, [6]byte{1})
	if newest.Event.Start != nil {
		last = newest.Event.Start.Attempt
	}
	start := func(handle string) history.Change { return history.Change{Start: &history.Start{Attempt: handle}} }
	finish := func(handle string, state history.State) history.Change {
		return history.Change{Finish: &history.Finish{Attempt: handle, State: state}}
	}
	switch flaw {
	case "skipsSequence":
		e.Sequence++
	case "wrongPrevious":
		e.Previous = newest.Event.Previous
	case "oldOrder":
		e.Order--
	case "otherSubject":
		e.Subject.Label = "other"
	case "newerSchema":
		e.Schema += "0"
	case "unknownMember":
		return slices.Concat([]byte(`{"novel":1,`), must(json.Marshal(e))[1:])
	case "saysTwoThings":
		e.Start = start(unknown).Start
	default:
		change, known := map[string]history.Change{
			"saysNothing":     {},
			"repeatsHandle":   start(first),
			"foreignHandle":   start(history.Handle(history.Subject{Label: "other"}, [6]byte{1})),
			"malformedHandle": start(unknown + "/.."),
			"finishesUnknown": finish(unknown, history.Passed),
			"finishesAgain":   finish(first, history.Passed),
			"finishesAsLost":  finish(last, history.Lost),
			"cancelsEnded":    {Cancel: &history.Cancel{Attempt: first}},
			"reusesUnknown":   {Reuse: &history.Reuse{Attempt: unknown, Source: unknown}},
			"reusesUnpassed":  {Reuse: &history.Reuse{Attempt: unknown, Source: first}},
		}[flaw]
		if !known {
			panic("no such damage: " + flaw)
		}
		e.Change = change
	}
	return must(json.Marshal(e))
}
