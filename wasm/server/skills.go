package server

import (
	"context"
	"encoding/json"
	"strings"

	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/gate"
	"outrigger/wasm/skills"
)

// skillMethods serves the methods that show and change agent skills.
func (s *Server) skillMethods() methods {
	ctx, folders := context.Background(), s.engine.Skills
	onSkill := func(serve func(*skills.Skill) (any, error)) method {
		return query(func(ref wire.SkillRef) (any, error) {
			skill, err := folders.Shelf(ctx).Find(ref.ID)
			if err != nil {
				return nil, err
			}
			return serve(skill)
		})
	}
	return methods{
		"listSkills": query(func(wire.None) (any, error) {
			shelf := folders.Shelf(ctx)
			list := wire.SkillList{Folder: shelf.Folder, Problems: shelf.Problems}
			for _, skill := range shelf.Skills {
				list.Skills = append(list.Skills, skill.SkillInfo)
			}
			return list, nil
		}),
		"readSkill":   onSkill(func(skill *skills.Skill) (any, error) { return wire.SkillText{ID: skill.ID, Text: skill.Text}, nil }),
		"exportSkill": onSkill(func(skill *skills.Skill) (any, error) { return s.exportSkill(ctx, skill) }),
		"saveSkill": s.changingSkills(query(func(written wire.SkillText) (wire.SkillNames, error) {
			name, err := folders.Save(written)
			return wire.SkillNames{Names: []string{name}}, err
		})),
		"deleteSkill": s.changingSkills(command(func(ref wire.SkillRef) error { return folders.Delete(ref.ID) })),
		"importSkill": s.changingSkills(query(func(source wire.SkillSource) (saved wire.SkillNames, _ error) {
			bundles, err := s.bundlesOf(ctx, source)
			if err == nil {
				saved.Names, err = folders.Install(bundles, source.Replace)
			}
			return saved, err
		})),
	}
}

func (s *Server) exportSkill(ctx context.Context, skill *skills.Skill) (events.File, error) {
	packed, err := s.engine.Skills.Pack(ctx, skill)
	if err != nil {
		return events.File{}, err
	}
	return s.files.WriteFile(skill.Name+".zip", "application/zip", packed)
}

func (s *Server) bundlesOf(ctx context.Context, source wire.SkillSource) ([]skills.Bundle, error) {
	switch locks := s.engine.Config.Settings().Locks; {
	case source.File == nil && gate.Closed(locks, strings.ToLower(strings.TrimSpace(source.URL))):
		return nil, gate.ClosedProblem(locks, strings.ToLower(strings.TrimSpace(source.URL)))
	case source.File == nil:
		return skills.Fetch(ctx, s.client, source.URL)
	case source.File.Size > skills.MaxImportBytes:
		return nil, skills.ProblemLargeImport
	}
	data, err := s.files.ReadFile(source.File.ID)
	if err != nil {
		return nil, err
	}
	return skills.Unpack(source.File.Name, data)
}

func (s *Server) changingSkills(serve method) method {
	return func(page *Page, params json.RawMessage) (any, error) {
		defer s.broadcast(wire.Push{SkillsChanged: true})
		return serve(page, params)
	}
}
