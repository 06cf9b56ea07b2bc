// Row structs for the DataTables that locolib exports. Add this file to a module of the game.
#pragma once

#include "CoreMinimal.h"
#include "Engine/DataTable.h"
#include "LocoRows.generated.h"

/** One of the game's own properties. */
USTRUCT(BlueprintType)
struct FLocoProperty
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString Name;
	/** string, number or bool. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString Kind;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString Text;
	/** 1 for true; 0 for false and for a string. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double Number = 0;
};

/** Some enemies of one kind. */
USTRUCT(BlueprintType)
struct FLocoSpawn
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString Id;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") int32 Count = 0;
	/** If it is above Count, the count is drawn evenly from Count to this. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") int32 UpTo = 0;
};

/** An enemy that a wave can draw. */
USTRUCT(BlueprintType)
struct FLocoPoolEnemy
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString Id;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double Weight = 0;
	/** What it takes from the budget. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double Threat = 0;
	/** It is not drawn before this time, counted as the wave's SpawnTime is. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double Unlock = 0;
};

/** A wave of a mission. */
USTRUCT(BlueprintType)
struct FLocoWaveRow : public FTableRowBase
{
	GENERATED_BODY()

	/** Seconds from the moment that After names. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double SpawnTime = 0;
	/** start or previous_cleared. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString After;
	/** left, right, both or random. Empty means both. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString Side;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") TArray<FLocoSpawn> Enemies;
	/** Seconds between one enemy and the next. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double Spacing = 0;
	/** How many more times it arrives after the first. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") int32 Repeats = 0;
	/** Seconds from one arrival to the next. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double Every = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") TArray<FLocoProperty> Properties;
	/** The most enemies of the whole table alive at once, or 0 for any number. Every row has the same. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco", meta = (DataTableImportOptional)) int32 TotalCap = 0;
	/** The table's factors on counts and budgets for one player, two, and so on. Every row has the same. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco", meta = (DataTableImportOptional)) TArray<double> PerPlayer;
};

/** A wave of a table that has the column Lanes. */
USTRUCT(BlueprintType)
struct FLocoFullWaveRow : public FLocoWaveRow
{
	GENERATED_BODY()

	/** What other waves call it in WaitFor. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString Label;
	/** The lanes or marker tags that its enemies take in turn. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") TArray<FString> Lanes;
	/** SpawnTime counts from the death of the last enemy of the rows with these labels. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") TArray<FString> WaitFor;
	/** SpawnTime counts from when the game reports this. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString Event;
	/** The threat that each arrival spends on Pool. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double Budget = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") TArray<FLocoPoolEnemy> Pool;
	/** The odds of each arrival. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double Chance = 1;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") bool Endless = false;
	/** Each gap between arrivals is this many seconds shorter than the one before, down to MinEvery. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double Quicken = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double MinEvery = 0;
	/** Arrival n, from 0, has its counts and budget times 1 + Growth * n, and likewise its strength. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double Growth = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double Strength = 1;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double StrengthGrowth = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") bool Boss = false;
	/** The most of its own enemies alive at once, or 0 for any number. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") int32 Cap = 0;
};

/** A wave of an encounter. Its fields are those of FLocoFullWaveRow, with a marker tag in place of the side. */
USTRUCT(BlueprintType)
struct FLocoEncounterWave
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double SpawnTime = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString After;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString Marker;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") TArray<FLocoSpawn> Enemies;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double Spacing = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") int32 Repeats = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double Every = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") TArray<FLocoProperty> Properties;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString Label;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") TArray<FString> Lanes;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") TArray<FString> WaitFor;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString Event;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double Budget = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") TArray<FLocoPoolEnemy> Pool;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double Chance = 1;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") bool Endless = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double Quicken = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double MinEvery = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double Growth = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double Strength = 1;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double StrengthGrowth = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") bool Boss = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") int32 Cap = 0;
};

/** The fight in a room. */
USTRUCT(BlueprintType)
struct FLocoEncounter
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString Label;
	/** clear, survive (for Seconds), report (what the game calls Report) or optional. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString Objective;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double Seconds = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString Report;
	/** The doors that shut until the objective is met: 3 is the row door_3. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") TArray<int32> Shuts;
	/** Whether the door that the player came in by shuts too. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") bool Seal = false;
	/** The most enemies alive at once, or 0 for any number. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") int32 Cap = 0;
	/** The factor on its enemies' health and damage. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double Strength = 1;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double Threat = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") TArray<FLocoEncounterWave> Waves;
	/** Factors on counts and budgets for one player, two, and so on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") TArray<double> PerPlayer;
	/** The stress at which drawn waves hold back, and that at which they go on; or nothing. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") TArray<double> Stress;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") TArray<FLocoProperty> Properties;
};

/** A room, door, wall, marker, key or prop of a level, in centimetres. */
USTRUCT(BlueprintType)
struct FLocoPlacementRow : public FTableRowBase
{
	GENERATED_BODY()

	/** room, door, wall, marker, key or prop. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString Kind;
	/** The designer's name for the room's template, the door, the marker, the key or the prop. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString Label;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString Asset;
	/** The id of the room that it is, lies in, or leads from. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") int32 Room = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FVector Location = FVector::ZeroVector;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double Yaw = 0;
	/** Whether its X is scaled by -1. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") bool Mirrored = false;
	/** A room's corners, or the two ends of a door or a wall, in world space. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") TArray<FVector> Outline;
	/** The floor that it is on, where the start's is 0, and how many further up a stair or a hatch is seen too. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") int32 Floor = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") int32 FloorsAbove = 0;
	/** Where a room begins above its Location, and how far up it reaches from there. A Height of 0 is endless. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double Bottom = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") double Height = 0;
	/** For a door or a wall that is a hatch: floor or ceiling. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString Hatch;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString Type;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString Group;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString Role;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString Node;
	/** Where Role or DoorKind is branch: that branch's index in the level, and its rule's in the recipe. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") int32 Branch = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") int32 BranchRule = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") int32 Depth = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") bool MainPath = false;
	/** For a door or a wall, its index among the doors of Room's template. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") int32 Door = 0;
	/** link, branch, special or join. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString DoorKind;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") int32 ToRoom = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") int32 ToDoor = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString ToLabel;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString Socket;
	/** The Label of the key that opens a door. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString Lock;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") bool OneWay = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") bool Blocked = false;
	/** The index of a prop's marker among those of Room. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") int32 Marker = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") FString Tag;
	/** A room's encounter, if it has one. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") TArray<FLocoEncounter> Encounters;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loco") TArray<FLocoProperty> Properties;
};
