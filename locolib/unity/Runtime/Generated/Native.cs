// Generated from locolib/ffi/src: do not edit. The comments are those of loco.h.
// Where they say 1 or 0 a method gives a bool, and where a call fails it throws a LocoException.

using System;
using System.Runtime.InteropServices;

namespace Loco
{
    static partial class Native
    {
        #if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
        #else
        const string Library = "loco";
        #endif
        const CallingConvention Cdecl = CallingConvention.Cdecl;

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint loco_abi();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_last_error();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void loco_string_free(IntPtr @string);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint loco_generator_number();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_generator_new(SafeHandle project, byte[] level);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void loco_generator_free(IntPtr generator);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_generate(SafeHandle generator, ulong seed, uint number);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_generator_redraw(SafeHandle generator, SafeHandle level, [In, Out] uint[] keep, UIntPtr keepCount, ulong seed, uint number);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_generator_swap(SafeHandle generator, SafeHandle level, uint room, ulong seed, uint number);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_generation_new(SafeHandle generator, ulong seed, uint number);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_generation_step(SafeHandle generation, ulong tries, ref IntPtr level);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double loco_generation_progress(SafeHandle generation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void loco_generation_free(IntPtr generation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_grid_new(SafeHandle project, byte[] mission, ulong seed);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_grid_step(SafeHandle grid, uint kind, ref Cell cell);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_grid_claim(SafeHandle grid, Cell cell, uint id);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_grid_release(SafeHandle grid, Cell cell);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_grid_occupant(SafeHandle grid, Cell cell, ref uint id);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_grid_position(SafeHandle grid, Cell cell, ref Point position);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_grid_cell_at(SafeHandle grid, Point point, ref Cell cell);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void loco_grid_free(IntPtr grid);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_level_json(SafeHandle level);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_level_scene(SafeHandle level, byte[] preset, double metresPerUnit, double pixelsPerUnit);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_level_parse(byte[] json);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void loco_level_free(IntPtr level);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_nav_mesh_new(SafeHandle index, double radius, double metresPerUnit, [In, Out] Text[] tags, UIntPtr tagsCount, [In, Out] ObstacleCorner[] corners, UIntPtr cornersCount, SafeHandle tiles);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_nav_mesh_triangles(SafeHandle mesh, uint room, [In, Out] Location[] @out, UIntPtr @outCount);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_nav_mesh_random_point(SafeHandle mesh, uint room, ulong seed, ref Location point);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_nav_mesh_nearest(SafeHandle mesh, Location at, ref Location point);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_nav_mesh_path(SafeHandle mesh, Location from, Location to, [In, Out] Text[] keys, UIntPtr keysCount, [In, Out] Waypoint[] @out, UIntPtr @outCount);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void loco_nav_mesh_free(IntPtr mesh);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_playthrough_new(SafeHandle project, byte[] name, ulong seed);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_playthrough_load(SafeHandle project, byte[] save);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_playthrough_save(SafeHandle playthrough, SafeHandle walk);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_playthrough_begin_level(SafeHandle playthrough);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_playthrough_finish_level(SafeHandle playthrough);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_playthrough_levels(SafeHandle playthrough);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_playthrough_is_finished(SafeHandle playthrough);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern long loco_playthrough_score(SafeHandle playthrough);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_playthrough_set_score(SafeHandle playthrough, long score);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_playthrough_data(SafeHandle playthrough);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_playthrough_set_data(SafeHandle playthrough, byte[] json);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void loco_playthrough_free(IntPtr playthrough);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_project_load(byte[] path);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_project_parse([In, Out] byte[] bytes, UIntPtr bytesCount, Syntax syntax);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_project_check(SafeHandle project);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double loco_project_metres_per_unit(SafeHandle project);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_project_play(SafeHandle project, byte[] mission, ulong seed, Skill skill);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void loco_project_free(IntPtr project);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_index_new(SafeHandle level);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_index_room_at(SafeHandle index, Location at, ref uint room);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_index_doors(SafeHandle index, uint room, [In, Out] uint[] @out, UIntPtr @outCount);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_index_neighbours(SafeHandle index, uint room, [In, Out] uint[] @out, UIntPtr @outCount);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_index_within(SafeHandle index, uint room, uint doors, [In, Out] NearRoom[] @out, UIntPtr @outCount);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_index_route(SafeHandle index, uint from, uint to, [In, Out] Text[] keys, UIntPtr keysCount, [In, Out] RouteStep[] @out, UIntPtr @outCount);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_index_visible_from(SafeHandle index, Location eye, [In, Out] uint[] shut, UIntPtr shutCount, [In, Out] uint[] @out, UIntPtr @outCount);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_index_walls(SafeHandle index, uint room, [In, Out] WallSegment[] @out, UIntPtr @outCount);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_index_floor(SafeHandle index, uint room, double elevation);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void loco_index_free(IntPtr index);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_minimap_new(SafeHandle index, [In, Out] uint[] visited, UIntPtr visitedCount, int floor);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_minimap_pixels(SafeHandle minimap, uint width, uint height, [In, Out] byte[] @out, UIntPtr @outCount);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_minimap_to_pixel(SafeHandle minimap, uint width, uint height, Point point, ref Point pixel);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void loco_minimap_free(IntPtr minimap);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_checklist_new(double timeout);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_checklist_add(SafeHandle checklist, Item kind, byte[] name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_checklist_level_ready(SafeHandle checklist, SafeHandle level);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_checklist_report(SafeHandle checklist, Item kind, byte[] name, double progress);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_checklist_ready(SafeHandle checklist, Item kind, byte[] name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_checklist_fail(SafeHandle checklist, Item kind, byte[] name, byte[] reason);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_checklist_advance(SafeHandle checklist, double seconds);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double loco_checklist_progress(SafeHandle checklist);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_checklist_describe(SafeHandle checklist);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void loco_checklist_free(IntPtr checklist);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_spawner_new(SafeHandle project, byte[] mission, ulong seed);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_spawner_new_encounter(SafeHandle project, byte[] encounter, ulong seed);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_spawner_set_players(SafeHandle spawner, uint players);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_spawner_lane_count(SafeHandle spawner);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_spawner_lane_name(SafeHandle spawner, uint lane);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_spawner_shut_lane(SafeHandle spawner, uint lane, int shut);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double loco_spawner_time_limit(SafeHandle spawner);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_spawner_advance(SafeHandle spawner, double seconds);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_spawner_next_in_lane(SafeHandle spawner, ref LaneSpawn spawn);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_spawner_next(SafeHandle spawner, SafeHandle grid, ref Spawn spawn);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_spawner_killed(SafeHandle spawner, uint id);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_spawner_report(SafeHandle spawner, byte[] @event);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_spawner_set_stress(SafeHandle spawner, double stress);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_spawner_is_cleared(SafeHandle spawner);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_spawner_save(SafeHandle spawner);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_spawner_load(SafeHandle spawner, byte[] save);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void loco_spawner_free(IntPtr spawner);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_stream_new(SafeHandle generator, ulong seed, uint behind);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_stream_load(SafeHandle generator, byte[] save);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_stream_save(SafeHandle stream);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_stream_step(SafeHandle stream, ulong tries);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_stream_next(SafeHandle stream);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_stream_section_count(SafeHandle stream);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_stream_section(SafeHandle stream, uint nth);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void loco_stream_free(IntPtr stream);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_section_level(SafeHandle section);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_section_scene(SafeHandle section, byte[] preset, double metresPerUnit, double pixelsPerUnit);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void loco_section_free(IntPtr section);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_tile_kit_open(SafeHandle project, byte[] folder);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_tile_kit_read(SafeHandle project, [In, Out] KitFile[] files, UIntPtr filesCount);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void loco_tile_kit_free(IntPtr kit);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_tile_map_new(SafeHandle kit, SafeHandle level);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_tile_map_ground(SafeHandle map, int column, int row);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void loco_tile_map_free(IntPtr map);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_walk_new(SafeHandle level);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_walk_room(SafeHandle walk);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double loco_walk_elevation(SafeHandle walk);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_walk_barrier(SafeHandle walk, uint door);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_walk_go_through(SafeHandle walk, uint door);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_walk_teleport(SafeHandle walk, uint room);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_walk_visited(SafeHandle walk, [In, Out] uint[] @out, UIntPtr @outCount);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_walk_take_key(SafeHandle walk, byte[] name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_walk_advance(SafeHandle walk, double seconds);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_walk_next(SafeHandle walk, ref RoomSpawn spawn);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_walk_killed(SafeHandle walk, uint room, uint id);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_walk_report(SafeHandle walk, byte[] name);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_walk_set_players(SafeHandle walk, uint players);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_walk_set_stress(SafeHandle walk, double stress);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double loco_walk_progress(SafeHandle walk);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_walk_is_finished(SafeHandle walk);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_walk_save(SafeHandle walk);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_walk_load(byte[] save);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr loco_walk_level(SafeHandle walk);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int loco_walk_living(SafeHandle walk, uint nth, ref RoomSpawn spawn);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void loco_walk_free(IntPtr walk);
    }
}
