package page

import (
	"fmt"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/blame"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// story tells how to read a picture.
func (k *cast) story() string {
	code, red := k.Code, len(k.missed) > 0
	switch {
	case code == fault.Cycle && red:
		return "A link leads back up the tree, so a ray that follows it goes round for ever. The red geometry should be below that link, and cannot be reached."
	case code == fault.Cycle:
		return "A link leads back up the tree, so a ray that follows it goes round for ever."
	case code == fault.Lost:
		return "The red geometry was given to the builder, but no leaf holds it. Rays pass straight through."
	case k.harm == blame.Cuts && k.guilty != nil && k.guilty.Box.IsEmpty():
		return "The box is inside out or has a NaN, so no ray enters it. The red geometry is below it, and is never found."
	case k.harm == blame.Cuts && red:
		return "The yellow box should enclose all that is below it in the tree. The red parts stick out, and a ray that misses the box never finds them."
	case k.harm == blame.Gaps && red:
		return "This input is divided among several leaves. The red parts lie in none of their boxes, and rays can pass through there."
	case len(k.stored) > 0:
		return "The input is where the red geometry is, but the tree holds it where the blue is. Rays hit the blue and miss the red."
	case k.harm == blame.Severs && red:
		return "The tree is broken at this record, and the red geometry cannot be reached from the root. Rays pass straight through it."
	case k.harm == blame.Spoils && red:
		return code.Info().Meaning + " Rays can miss the red geometry."
	}
	return code.Info().Meaning
}

// subject names the input of a finding.
func (k *cast) subject() string {
	noun := "primitive"
	if g := k.Input(); g != nil && g.Type == bvh.Instances || k.Check == "instances" {
		noun = "instance"
	}
	if k.Primitive == nil {
		return "the " + noun
	}
	return fmt.Sprint(noun, " ", *k.Primitive)
}

func (k *cast) missedLabel() string {
	switch {
	case k.tooThin:
		return k.subject() + " loses a sliver here, too thin to see"
	case k.harm == blame.Cuts && k.Count > 1 && k.Check != "instances":
		return fmt.Sprint(k.Count, " primitives stick out")
	case k.harm == blame.Cuts:
		return k.subject() + " sticks out"
	case k.harm == blame.Gaps:
		return "a gap in " + k.subject()
	case k.Code == fault.NodeMask:
		return "hidden by the node's mask"
	case k.harm == blame.Severs:
		return "cannot be reached"
	case k.Code == fault.Lost:
		return k.subject() + " is in no leaf"
	}
	return k.subject() + ", as its input has it"
}

func (k *cast) guiltyLabel() string {
	where := fmt.Sprintf("%#x", *k.Offset)
	if k.Slot != nil {
		where += fmt.Sprint(" slot ", *k.Slot)
	}
	switch {
	case k.Code == fault.Cycle:
		return "the link at " + where
	case k.harm == blame.Cuts && k.guilty.Box.IsEmpty():
		return "the box at " + where + ", inside out"
	case k.harm == blame.Cuts:
		return "the box at " + where
	case k.guilty.Link.Kind == kernel.NoLink:
		return "the node that has the broken link, " + where
	}
	return "the box of the record at " + where
}

func (k *cast) otherLabel() string {
	if k.Code == fault.Cycle {
		if k.guilty != nil && k.guilty.Link.At == k.other.Link.At {
			return "it leads back to this very node"
		}
		return fmt.Sprintf("it leads back to %#x, a node above", k.other.Link.At)
	}
	return fmt.Sprintf("the other record, at %#x", k.Related[0])
}

// crumbs spells out the path from the root, without the middle of a long one.
func (k *cast) crumbs() (crumbs []crumb) {
	const head, tail = 2, 6
	cycle := k.Code == fault.Cycle && k.other != nil
	for i := range k.Path {
		step, last := &k.Path[i], i == len(k.Path)-1
		c := crumb{ancestorBox, fmt.Sprintf("slot %d: %#x", step.Slot, step.Link.At)}
		switch {
		case step.Link.Kind == kernel.NoLink:
			c.Text = fmt.Sprintf("slot %d: broken", step.Slot)
		case step.Slot == kernel.None:
			c.Text = fmt.Sprintf("root %#x", step.Link.At)
		case cycle && last:
			c.Text = fmt.Sprintf("slot %d: back to %#x", step.Slot, step.Link.At)
		}
		switch {
		case cycle && step.Link.At == k.other.Link.At && (last || step != k.guilty):
			c.Role = otherBox
		case step == k.guilty:
			c.Role = guiltyBox
		case i >= head && i < len(k.Path)-tail:
			if c.Text = "…"; crumbs[len(crumbs)-1] == c {
				continue
			}
		}
		crumbs = append(crumbs, c)
	}
	return crumbs
}
