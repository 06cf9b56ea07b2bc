//! What leaves a wave table in doubt, and the choices that settle it.

use locolib::import::{Choice, Groups, Meaning, Spreadsheet};

use crate::shapes::{adding, shown};
use crate::{SAMPLE, read_with};

#[test]
fn what_is_in_doubt_is_refused_with_the_choices_that_settle_it() {
    let tables = [
        ("wave,enemy,count,delay\n1,rat,5,0.5", "time between its enemies", "0 s | 5 rat, 0.5 s apart"),
        ("wave,enemy,count,interval\n1,rat,5,800", "may not be seconds", "0 s | 5 rat, 0.8 s apart"),
        (
            r#"[{"groups": [{"type": "rat", "count": 3, "interval": 2}, {"type": "bat", "count": 1, "interval": 1}]}]"#,
            "how the groups of a wave follow",
            "0 s | 3 rat, 2 s apart; 6 s | 1 bat, 1 s apart",
        ),
        (
            r#"[[{"type": "rat", "delay": 0}, {"type": "rat", "delay": 1}, {"type": "rat", "delay": 1}]]"#,
            "a wait before the row",
            "0 s | 1 rat; 1 s | 1 rat; 2 s | 1 rat",
        ),
        (
            r#"[[{"type": "rat", "delay": 1}, {"type": "bat", "delay": 2}, {"type": "rat", "delay": 0.5}]]"#,
            "a wait before the row",
            "1 s | 1 rat; 3 s | 1 bat; 3.5 s | 1 rat",
        ),
        ("wave,enemy,count,interval\n1,rat,100,6", "may not be seconds", "0 s | 100 rat, 0.1 s apart"),
        (
            r#"[{"enemies": [{"num": 5, "hp": 1}]}, {"enemies": [{"num": 8, "hp": 1}, {"num": 3, "hp": 2}]}]"#,
            "which enemy is counted",
            "0 s | 5 1; cleared + 0 s | 8 1, 3 2",
        ),
        ("wave,enemy,count\n1,rat,3\n\nCut ideas\n4,ogre,9\n1,bat,2", "sets them aside", "0 s | 3 rat"),
        (
            "time,enemy,count\n5,rat,3\n-- OLD (do not use) --\n1,ogre,9\nLate game\n50,bat,2",
            "sets them aside",
            "5 s | 3 rat; 50 s | 2 bat",
        ),
        (
            "wave,time,enemy,count\n1,0,rat,3\n2,240,bat,2\n3,0,ogre,1\n4,400,rat,1",
            "do not rise",
            "0 s | 3 rat; 240 s | 2 bat; 0 s | 1 ogre; 400 s | 1 rat",
        ),
        (
            "round,layers,description\n1,50,12 Red\n2,80,\"5 Blue, 2 Red\"",
            "which enemy",
            "0 s | 12 Red; cleared + 0 s | 5 Blue, 2 Red",
        ),
        ("time,enemy,count,cap\n0,rat,30,9", "alive at once", "0 s | 30 rat, 9 at most alive"),
        (
            r#"[{"spawns": [{"at": 5, "spawn": "rat"}], "end": {"type": "fixed", "seconds": 8}}]"#,
            "`end`",
            "5 s | 1 rat",
        ),
        (
            r#"[{"enemies": [{"type": "rat", "weight": 0.7, "count": 9}, {"type": "bat", "weight": 0.3, "count": 2}]},
                {"enemies": [{"type": "bat", "weight": 1, "count": 4}]}]"#,
            "none is drawn",
            "0 s | 9 rat, 2 bat; cleared + 0 s | 4 bat",
        ),
        (r#"{"units": "seconds", "waves": [{"type": "rat", "count": 3}]}"#, "their own enemies", "0 s | 3 rat"),
        (
            "1,S,0\n0.5,S,0\n2,L,2\n0.5,S,2",
            "rise and fall",
            "1 s | 0 | 1 S; 1.5 s | 0 | 1 S; 3.5 s | 2 | 1 L; 4 s | 2 | 1 S",
        ),
        ("5,2 orc\n9,1 orc,3 imp", "may name the enemies", "5 s | 2 orc; 9 s | 1 orc, 3 imp"),
        (
            "wave,waveDuration,entries\n1,60,rat:4:0.5|bat:2:1\n2,30,rat:6:0.5|bat:3:2",
            "which enemy is counted",
            "0 s | 4 rat, 0.5 s apart; 0 s | 2 bat, 1 s apart; 60 s | 6 rat, 0.5 s apart; 60 s | 3 bat, 2 s apart",
        ),
        (
            "oleada,enemigo,cantidad,cada,desde\n1,rat,8,0.5,0\n1,bat,4,2,3",
            "when the row begins",
            "0 s | 8 rat, 0.5 s apart; 3 s | 4 bat, 2 s apart",
        ),
        ("wave,enemySetId,count\n1,E1,5\n2,E2,6", "which enemy is counted", "0 s | 5 E1; cleared + 0 s | 6 E2"),
        ("wave,term,enemy,count\n1,3,rat,5\n2,3,bat,2", "a wait after", "0 s | 5 rat; cleared + 3 s | 2 bat"),
        (
            "wave,numRats,numBats,numKillsToClear\n1,10,0,8\n2,9,2,9",
            "may hold a stat",
            "0 s | 10 rats, numKillsToClear=8; cleared + 0 s | 9 rats, 2 bats, numKillsToClear=9",
        ),
        (
            "wave,count,w_rat,w_bat\n1,4,1,0\n2,6,1,3\n#maxHp,low,high,",
            "may name the enemies",
            "0 s | 4 rat; cleared + 0 s | 6 drawn from rat/bat",
        ),
        ("wave,enemy,count,waveTimer\n1,rat,5,20\n2,bat,2,40", "until the next wave", "0 s | 5 rat; 20 s | 2 bat"),
        ("time,enemy,minimum_count\n0,rat,5\n30,bat,9", "may hold the counts", "0 s | 5 rat; 30 s | 9 bat"),
        ("EnemyCount,TankCount\n10,0\n12,1", "a plain enemy", "0 s | 10 enemy; cleared + 0 s | 12 enemy, 1 tank"),
        (
            r#"[{"spawn_delay": 0, "enemies": {"rat": 2}}, {"spawn_delay": 2, "enemies": {"bat": 3}}]"#,
            "a wait before the row",
            "0 s | 2 rat; cleared + 2 s | 3 bat",
        ),
        (
            "time,enemy,position\n5,rat,front\n9,bat,back",
            "where the enemies",
            "5 s | front | 1 rat; 9 s | back | 1 bat",
        ),
        (
            "Wave,rat %,bat (%),Total\n1,100,0,10\n2,70,30,15",
            "may name the enemies",
            "0 s | 10 rat; cleared + 0 s | 15 drawn from rat/bat",
        ),
        (
            "Wave,Total,rat,bat\n1,10,100%,0%\n2,15,70%,30%",
            "may name the enemies",
            "0 s | 10 rat; cleared + 0 s | 15 drawn from rat/bat",
        ),
        (
            "Wave,Total,rat,bat\n1,10,100,0\n2,5,0,100\n3,15,70,30",
            "may name the enemies",
            "0 s | 10 rat; cleared + 0 s | 5 bat; cleared + 0 s | 15 drawn from rat/bat",
        ),
        ("Time,Enemy,Count,Chance\n0,rat,3,100\n9,bat,2,25", "in percent", "0 s | 3 rat; 9 s | 2 bat, chance 0.25"),
        ("Time,Enemy,Count,Rate\n0,rat,3,2/s", "may be a time", "0 s | 3 rat, 0.5 s apart"),
        (r#"{"waves": [2, 3, 5]}"#, "or counts", "0 s | 2 enemy; cleared + 0 s | 3 enemy; cleared + 0 s | 5 enemy"),
        (
            "wave,rat,spread,bat\n1,4,8,0\n2,5,12,1",
            "over which enemies come",
            "0 s | 4 rat, 2 s apart; cleared + 0 s | 5 rat, 1 bat, 2 s apart",
        ),
        (
            "wave,enemy,count,spawnTime\n1,rat,5,1.5\n2,rat,3,1",
            "between enemies",
            "0 s | 5 rat, 1.5 s apart; cleared + 0 s | 3 rat, 1 s apart",
        ),
        (
            "Wave,Enemy,Total,Weight\n1,rat,10,3\n1,bat,10,1\n2,rat,20,1",
            "are drawn",
            "0 s | 10 drawn from rat/bat; cleared + 0 s | 20 rat",
        ),
        ("2;0;0\n3;1;0\n5;0;1", "one kind of enemy", "0 s | 2 1; cleared + 0 s | 3 1, 1 2; cleared + 0 s | 5 1, 1 3"),
        (
            "Wave,North,South,Boss\n1,3 rat,2 bat,ogre",
            "one more enemy",
            "0 s | North | 3 rat, 1 ogre; 0 s | South | 2 bat",
        ),
        ("Start,Type\n600,rat\n660,rat\n900,bat", "may not be seconds", "10 s | 1 rat; 11 s | 1 rat; 15 s | 1 bat"),
        (r#"{"spawntime": 2, "waves": [{"enemy": "rat", "count": 3}]}"#, "between enemies", "0 s | 3 rat, 2 s apart"),
        (
            r#"[[{"enemy": "rat", "interval": 0}, {"enemy": "bat", "interval": 1}, {"enemy": "rat", "interval": 1}]]"#,
            "before each enemy",
            "0 s | 1 rat; 1 s | 1 bat; 2 s | 1 rat",
        ),
        ("Round,Blobs\n1,20 red\n2,5 blue", "which enemy", "0 s | 20 red; cleared + 0 s | 5 blue"),
        (
            r#"[{"enemy": "ogre", "count": 2, "interval": 3, "spawns": [{"enemy": "rat", "count": 4, "interval": 1}]}]"#,
            "how the groups of a wave follow",
            "0 s | 2 ogre, 3 s apart; 6 s | 4 rat, 1 s apart",
        ),
        ("Time (frames),Seeker\n300,2", "in frames", "5 s | 2 seeker"),
        ("time,enemies\n5,seeker:6:45", "may", "5 s | 6 seeker, 0.75 s apart"),
        ("Time,Enemy,Heads\n5,seeker,2", "no column is known to hold the counts", "5 s | 2 seeker"),
        (
            "time,seeker,morale\n5,3,12\n9,0,15\n12,1,20",
            "a stat",
            "5 s | 3 seeker, morale=12; 12 s | 1 seeker, morale=20",
        ),
        (r#"{"waves": [{"count": 7, "hp": 45}]}"#, "no column says which", "0 s | 7 enemy"),
        (r#"[{"count": 7, "enemies": ["rat", "bat"]}]"#, "the count of each", "0 s | 7 drawn from rat/bat"),
        (r#"[{"boss": "ogre", "enemies": {"rat": 2, "bat": 1}}]"#, "one more enemy", "0 s | 1 ogre, 2 rat, 1 bat"),
        (
            "wave,enemy,count,spawnRate\n1,rat,5,1\n2,rat,20,4",
            "in a second",
            "0 s | 5 rat, 1 s apart; cleared + 0 s | 20 rat, 0.25 s apart",
        ),
        (
            "wave,enemy,count,spawnRate\n1,rat,5,4\n2,rat,20,2",
            "in a second",
            "0 s | 5 rat, 4 s apart; cleared + 0 s | 20 rat, 2 s apart",
        ),
        (
            "wave,enemy,count,pause\n1,rat,3,30\n2,rat,20,6",
            "between enemies",
            "0 s | 3 rat, 0.5 s apart; cleared + 0 s | 20 rat, 0.1 s apart",
        ),
        ("wave,enemy,count,min_delay,max_delay\n1,rat,3,1,2", "between its enemies", "0 s | 3 rat, 1.5 s apart"),
        ("wave,enemy,rows,enemies_per_row\n1,rat,3,4", "multiply", "0 s | 12 rat"),
        (
            "wave,seeker,interval,delay\n1,1,0,5\n2,1,0,15\n3,1,0,25\n4,1,0,35\n5,1,0,45",
            "from the start",
            "5 s | 1 seeker; 15 s | 1 seeker; 25 s | 1 seeker; 35 s | 1 seeker; 45 s | 1 seeker",
        ),
        (
            "wave,time,seeker\n1,10,1\n2,15,2\n3,10,3",
            "how long each wave is",
            "0 s | 1 seeker; 10 s | 2 seeker; 25 s | 3 seeker",
        ),
        (
            "wave,duration,enemy,count,interval\n1,20,rat,9,2\n1,20,bat,4,5\n2,30,rat,1,0",
            "until the next wave",
            "0 s | 9 rat, 2 s apart; 0 s | 4 bat, 5 s apart; 20 s | 1 rat",
        ),
        (
            r#"[{"time": 0, "interval": 2, "enemies": ["rat"]}, {"time": 10, "interval": 1, "enemies": ["rat", "bat"], "boss": "ogre"}]"#,
            "arrive again",
            "0 s | 1 rat, 5 times, every 2 s; 10 s | 1 ogre; 10 s | 1 drawn from rat/bat, every 1 s",
        ),
        (
            r#"[[["rat", 30, 5], ["bat", 60, 1]]]"#,
            "hold the counts",
            "0 s | 5 rat, 0.5 s apart; 2.5 s | 1 bat, 1 s apart",
        ),
        (r#"{"waves": [[2, 0, 0], [0, 3, 0]]}"#, "each place in the list", "0 s | 2 1; cleared + 0 s | 3 2"),
        (
            r#"[{"parts": [{"id": 4, "amount": 9}]}, {"parts": [{"id": 4, "amount": 2}, {"id": 7, "amount": 1}]}]"#,
            "which enemy is counted",
            "0 s | 9 4; cleared + 0 s | 2 4, 1 7",
        ),
        (r#"[{"enemies": [{"x": 1}, {"x": 5}]}]"#, "each item may be one enemy", "0 s | 2 enemy"),
        (r#"[{"count": 9, "enemy": {"health": 50, "damage": 2}}]"#, "no column says which", "0 s | 9 enemy"),
        (
            "id,time,seeker\n71,5,1\n71,9,2\n72,5,3\n72,8,4",
            "begins again",
            "5 s | 1 seeker; 9 s | 2 seeker; 5 s | 3 seeker; 8 s | 4 seeker",
        ),
        (
            r#"{"0": [["rat"], ["rat", "rat"]], "1": [["bat"]]}"#,
            "the levels `0`, `1`",
            "0 s | 1 rat; cleared + 0 s | 2 rat; 0 s | 1 bat",
        ),
        (r#"{"waves": [[["rat"], ["bat"]], [["bat"]]]}"#, "several lists", "0 s | 1 rat, 1 bat; cleared + 0 s | 1 bat"),
        (
            r#"[{"count": 4, "escorts": ["rat"]}, {"count": 6, "escorts": ["rat", "bat"]}]"#,
            "which enemy is counted",
            "0 s | 4 rat; cleared + 0 s | 6 drawn from rat/bat",
        ),
        (
            r#"[{"boss": "ogre", "spawns": [{"enemy": "rat", "count": 2}, {"enemy": "ogre", "count": 1}]}]"#,
            "one more enemy",
            "0 s | 2 rat, 1 ogre, boss=ogre",
        ),
        (
            "wave,turn,enemy\n1,1,rat\n1,3,bat\n2,1,rat\n2,2,rat",
            "a second for each turn",
            "1 s | 1 rat; 3 s | 1 bat; wave_1 cleared + 1 s | 1 rat; wave_1 cleared + 2 s | 1 rat",
        ),
        (
            r#"[{"rat": {"total": 5, "max active": 2}, "bat": {"total": 3, "max active": 2}}, {"rat": {"total": 1}}]"#,
            "alive at once",
            "0 s | 5 rat, 2 at most alive; 0 s | 3 bat, 2 at most alive; wave_1 cleared + 0 s | 1 rat",
        ),
        (
            "wave,enemy,count,interval_ms\n1,rat,3,800\n1,bat,2,1200",
            "how the groups of a wave follow",
            "0 s | 3 rat, 0.8 s apart; 0 s | 2 bat, 1.2 s apart",
        ),
        ("wave,timeLimit,seeker\n1,0,3\n2,60,4", "how long the player has", "0 s | 3 seeker; cleared + 0 s | 4 seeker"),
        ("wave,enemy,count,eliteType\n1,rat,3,ogre", "one more enemy", "0 s | 3 rat, 1 ogre"),
        ("wave,enemy,count,max_alive\n1,rat,30,5", "alive at once", "0 s | 30 rat, 5 at most alive"),
        (r#"[{"maxEnemies": 9, "enemyTypes": ["rat", "bat"]}]"#, "how many come", "0 s | 9 drawn from rat/bat"),
        (
            "wave,imps,moods\n1,3,1\n2,5,2",
            "no column is ever 0",
            "0 s | 3 imps, 1 moods; cleared + 0 s | 5 imps, 2 moods",
        ),
        (
            r#"{"waves": [[{"hp": 5}, {"hp": 5}], [{"hp": 9}]]}"#,
            "each item may be",
            "0 s | 2 enemy; cleared + 0 s | 1 enemy",
        ),
        (
            "time,enemy,rate\n0,rat,0.5\n10,rat,2",
            "in a second",
            "0 s | 1 rat, 5 times, every 2 s; 10 s | 1 rat, every 0.5 s",
        ),
        (
            r#"{"waveInterval": 20, "waves": [{"seeker": 1}, {"seeker": 2}]}"#,
            "from the start of a wave",
            "0 s | 1 seeker; 20 s | 2 seeker",
        ),
        ("wave,enemies,count\n1,rat|bat,9", "the count of each", "0 s | 9 drawn from rat/bat"),
        ("wave,enemies,moodAmount\n1,4,2", "no column says which", "0 s | 4 enemy"),
        (
            "wave,enemy,count,interval,burst_interval\n1,rat,2,1,3",
            "a time that the waves depend on",
            "0 s | 2 rat, 1 s apart",
        ),
        (r#"[{"units": [[1, 10], [2, 5]]}]"#, "ids of enemies", "0 s | 10 1, 5 2"),
        (r#"{"duration": 55, "timeline": [{"at": 1, "seeker": 2}]}"#, "the whole level", "1 s | 2 seeker"),
        (
            r#"[{"duration": 30, "spawns": [{"at": 0, "enemy": "rat", "count": 2}]},
                {"duration": 40, "spawns": [{"at": 0, "enemy": "bat", "count": 3}]}]"#,
            "how long each wave is",
            "0 s | 2 rat; 30 s | 3 bat",
        ),
        ("time,enemy,count,repeatTime\n1,rat,5,0.5", "a time that the waves depend on", "1 s | 5 rat, 0.5 s apart"),
        (r#"[{"enemiesNumber": 7, "enemies": ["rat", "bat"]}]"#, "the count of each", "0 s | 7 drawn from rat/bat"),
        (
            r#"{"prepTime": 9, "restTime": 5, "waves": [[{"time": 0, "type": "rat", "row": 2}, {"time": 4, "type": "rat", "row": 1}],
                                                       [{"time": 0, "type": "bat", "row": 2}]]}"#,
            "where the enemies come from",
            "9 s | 2 | 1 rat; 13 s | 1 | 1 rat; wave_1 cleared + 5 s | 2 | 1 bat",
        ),
        (r#"[{"enemies": ["rat", "bat", 5, 4]}]"#, "both names and numbers", "0 s | 1 rat, 1 bat, 1 5, 1 4"),
        ("time,enemy,count,every\n5,rat,8,2", "between enemies, or", "5 s | 8 rat, 2 s apart"),
        ("wave,seeker,timeBeforeNextWave\n1,2,5\n2,3,5", "after its row", "0 s | 2 seeker; cleared + 5 s | 3 seeker"),
        (
            "name,enemy,enemy2\nWave 1 - Dawn,8,3\nWave 2 - Dusk,9,5",
            "no column is ever 0",
            "0 s | 8 enemy, 3 enemy2; cleared + 0 s | 9 enemy, 5 enemy2",
        ),
        (
            "spawnMs,enemy,count\n700,rat,2\n600,rat,3\n500,bat,4",
            "between enemies",
            "0 s | 2 rat, 0.7 s apart; cleared + 0 s | 3 rat, 0.6 s apart; cleared + 0 s | 4 bat, 0.5 s apart",
        ),
        (
            r#"{"timeLimit": 120, "waves": [{"seeker": 2}, {"seeker": 3}]}"#,
            "a time that the waves depend on",
            "0 s | 2 seeker; cleared + 0 s | 3 seeker",
        ),
        (
            r#"{"first_delay": 360, "interval": 210, "spawn_gap": 0.5, "waves": [{"seeker": 6}, {"seeker": 9}]}"#,
            "from one wave to the next",
            "360 s | 6 seeker, 0.5 s apart; 570 s | 9 seeker, 0.5 s apart",
        ),
        (
            r#"{"buildPhaseSeconds": 30, "waves": [{"seeker": 2}, {"seeker": 3}]}"#,
            "before each wave",
            "30 s | 2 seeker; cleared + 30 s | 3 seeker",
        ),
        (
            r#"[{"events": [{"time": 9, "type": "wind"}], "waves": [{"enemy": "rat", "count": 2}, {"enemy": "bat", "count": 1}]}]"#,
            "no meaning is known for `events`",
            "0 s | 2 rat; cleared + 0 s | 1 bat",
        ),
        (
            r#"[{"duration": 40, "spawns": [{"enemy": "rat", "interval": 5, "batch": 2, "start": 15}]}]"#,
            "how long each wave is",
            "15 s | 2 rat, 5 times, every 5 s",
        ),
        (r#"[{"spawns": [{"spiderId": "rat", "count": 3}]}]"#, "which enemy is counted", "0 s | 3 rat"),
        (r#"[{"units": [{"def": "rat"}, {"def": "bat"}]}]"#, "which enemy is counted", "0 s | 1 rat, 1 bat"),
        (r#"[{"units": [{"id": "rat", "x": 4, "star": 2}]}]"#, "known to hold the counts", "0 s | 1 rat"),
        (
            "until,interval,enemy,count\n60,5,rat,1\n120,4,bat,2",
            "the next begins",
            "0 s | 1 rat, 12 times, every 5 s; 60 s | 2 bat, 15 times, every 4 s",
        ),
        (r#"{"first_wave_tick": 90, "waves": [{"seeker": 2}]}"#, "the first only", "1.5 s | 2 seeker"),
        (
            r#"{"packs": [{"at": 0, "type": "rat", "count": 2}, {"at": 9, "type": "bat", "count": 1}],
                "boss": {"at": 60, "type": "ogre", "count": 1}}"#,
            "beside `packs` it has `boss`",
            "0 s | 2 rat; 9 s | 1 bat",
        ),
        ("time,lanes,seeker\n5,3,2", "how many lanes", "5 s | 2 seeker"),
        ("time,enemy,count,copies\n5,rat,3,2", "no meaning is known for `copies`", "5 s | 3 rat"),
        ("time,enemy,count,boss_id\n5,rat,3,1", "no meaning is known for `boss_id`", "5 s | 3 rat"),
        ("time,enemy,count,bonus_enemies\n5,rat,3,2", "no meaning is known", "5 s | 3 rat"),
        (
            r#"{"waves": [{"seeker": 2}], "ambushes": [{"at": 5}]}"#,
            "beside `waves` it has `ambushes`",
            "0 s | 2 seeker",
        ),
        (
            "turn,kind,swarms,size\n3,rat,2,4\n6,rat,1,4\n6,bat,3,1",
            "may be one wave",
            "0 s | 8 rat; cleared + 0 s | 4 rat, 3 bat",
        ),
        (
            r#"[{"grupos": [{"tipo": "rat", "cantidad": 4, "intervalo": 2}, {"tipo": "bat", "cantidad": 1, "retraso": 3}]}]"#,
            "how the groups of a wave follow",
            "0 s | 4 rat, 2 s apart; 3 s | 1 bat",
        ),
        (
            "wave,enemy,count,interval\n1,rat,12,1\n1,ogre,2,6",
            "how the groups of a wave follow",
            "0 s | 12 rat, 1 s apart; 12 s | 2 ogre, 6 s apart",
        ),
        (
            r#"[{"fromMs": 0, "intervalMs": 500, "weights": {"rat": 3, "bat": 1}}, {"fromMs": 2000, "intervalMs": 250, "weights": {"bat": 1}}]"#,
            "arrive again",
            "0 s | 1 drawn from rat/bat, 4 times, every 0.5 s; 2 s | 1 bat, every 0.25 s",
        ),
        (
            r#"[{"spawnsPerSecond": 2, "mobs": [{"name": "rat", "amount": 2}]}]"#,
            "only weights",
            "0 s | 2 rat, 0.5 s apart",
        ),
        ("wave,total_count,weight_ak47,weight_m4\n1,3,2,1", "may name the enemies", "0 s | 3 drawn from ak47/m4"),
        (r#"[{"amount": 3, "texture": "rat"}]"#, "which enemy is counted", "0 s | 3 rat"),
        (r#"{"spawnWindow": 6, "waves": [{"seeker": 3}]}"#, "over which enemies come", "0 s | 3 seeker, 2 s apart"),
        (r#"{"victoryWave": 10, "layouts": [{"rats": 1, "bats": 0}]}"#, "known for `victoryWave`", "0 s | 1 rats"),
        (r#"{"prep_time": 30, "waves": [{"seeker": 2}]}"#, "the first only", "30 s | 2 seeker"),
        ("start,end,enemy,interval\n0,10,rat,2", "arrive again", "0 s | 1 rat, 5 times, every 2 s"),
        ("wave,time,seeker\n1,30,1\n2,20,2", "do not rise", "30 s | 1 seeker; cleared + 20 s | 2 seeker"),
        (
            "level,wave,seeker\n1,1,1\n1,2,2\n2,1,3",
            "the levels `1`, `2`",
            "0 s | 1 seeker; cleared + 0 s | 2 seeker; 0 s | 3 seeker",
        ),
    ];
    for (text, doubt, wanted) in tables {
        let (table, mut options) = (Spreadsheet::parse(text).unwrap(), adding());
        let message = table.waves(&SAMPLE.enemies, &options).expect_err(text).to_string();
        assert!(message.contains(doubt), "{text}\n{message}");
        table
            .suggestion(&SAMPLE.enemies, &options)
            .expect(text)
            .choices
            .into_iter()
            .for_each(|choice| options.choose(choice));
        assert_eq!(shown(&table.waves(&SAMPLE.enemies, &options).unwrap()), wanted, "{text}");
    }
}

#[test]
fn a_doubt_lists_every_answer_and_what_no_answer_mends() {
    let suggest = |text| Spreadsheet::parse(text).unwrap().suggestion(&SAMPLE.enemies, &adding());
    let doubts = suggest("wave,enemy,count,interval\n1,rat,5,1\n1,bat,2,1.5").unwrap().doubts;
    assert_eq!(doubts[0].answers, [Groups::InTurn, Groups::Together].map(Choice::Groups));
    let faults = suggest("wave,enemy,count,delay\n1,rat,#REF!,0.5").unwrap().faults;
    assert!(faults[0].to_string().contains("`#REF!` is a spreadsheet's error"), "{faults:?}");
    let doubts = suggest(r#"[{"count": 1, "interval": 2, "weights": {"rat": 0.8, "bat": 0.2}}]"#).unwrap().doubts;
    assert!(doubts[1].fault.to_string().contains("no column says how long"), "{doubts:?}");
    assert_eq!(doubts[1].answers, [Choice::Value(Meaning::Lasts, "30".into())]);
    let faults = suggest("wave,enemy,count,spawnsPerSec\n1,rat,3,.5f").unwrap().faults;
    assert!(faults[0].to_string().contains("`.5f` is not a number"), "{faults:?}");
    for pool in [
        r#"[{"batch_cap": 2, "weights": {"rat": 0.8, "bat": 0.2}}]"#,
        r#"[{"enemies": [{"type": "rat", "probability": 0.8}, {"type": "bat", "probability": 0.2}]}]"#,
        r#"[{"interval": 2, "enemyTypes": ["rat", "bat"]}]"#,
    ] {
        assert!(read_with(pool, &adding()).unwrap_err().to_string().contains("no column says how many"), "{pool}");
        assert_eq!(suggest(pool).unwrap().choices[0], Choice::Value(Meaning::Budget, "10".into()));
    }
}
