package server

import (
	"context"
	"strings"

	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/gate"
	"outrigger/wasm/skills"
)

// serveSkills fills in the methods that show and change agent skills.
func (s *Server) serveSkills(m *wire.Methods) {
	ctx, folders := context.Background(), s.engine.Skills
	m.ListSkills = query(func(wire.None) (wire.SkillList, error) {
		shelf := folders.Shelf(ctx)
		list := wire.SkillList{Folder: shelf.Folder, Problems: shelf.Problems}
		for _, skill := range shelf.Skills {
			list.Skills = append(list.Skills, skill.SkillInfo)
		}
		return list, nil
	})
	m.ReadSkill = onSkill(folders, func(skill *skills.Skill) (wire.SkillText, error) {
		return wire.SkillText{ID: skill.ID, Text: skill.Text}, nil
	})
	m.ReadSkillResource = query(func(ref wire.ResourceRef) (wire.ResourceText, error) { return folders.ResourceText(ctx, ref) })
	m.ListEarlierVersions = query(folders.EarlierVersions)
	m.ExportSkill = onSkill(folders, func(skill *skills.Skill) (events.File, error) { return s.exportSkill(ctx, skill) })
	m.SaveSkill = changingSkills(s, query(func(written wire.SkillText) (wire.SkillNames, error) {
		name, err := folders.Save(ctx, written, s.files.ReadFile)
		return wire.SkillNames{Names: []string{name}}, err
	}))
	m.DeleteSkill = changingSkills(s, command(func(ref wire.SkillRef) error { return folders.Delete(ref.ID) }))
	m.ImportSkill = changingSkills(s, query(func(source wire.SkillSource) (saved wire.SkillNames, _ error) {
		bundles, err := s.bundlesOf(ctx, source)
		if err == nil {
			saved, err = folders.Install(ctx, bundles, source.Replace)
		}
		return saved, err
	}))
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

func onSkill[Result any](folders *skills.Folders, serve func(*skills.Skill) (Result, error)) wire.Method[wire.SkillRef, Result] {
	return query(func(ref wire.SkillRef) (none Result, _ error) {
		skill, err := folders.Shelf(context.Background()).Find(ref.ID)
		if err != nil {
			return none, err
		}
		return serve(skill)
	})
}

func changingSkills[Params, Result any](s *Server, serve wire.Method[Params, Result]) wire.Method[Params, Result] {
	return func(caller any, params Params) (Result, error) {
		defer s.broadcast(wire.Push{SkillsChanged: true})
		return serve(caller, params)
	}
}
