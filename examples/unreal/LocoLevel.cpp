#include "LocoLevel.h"

#include "Components/SceneComponent.h"
#include "DrawDebugHelpers.h"
#include "Engine/Level.h"
#include "Engine/LevelStreamingDynamic.h"
#include "Engine/World.h"

ALocoLevel::ALocoLevel()
{
	RootComponent = CreateDefaultSubobject<USceneComponent>(TEXT("Root"));
}

void ALocoLevel::BeginPlay()
{
	Super::BeginPlay();
	if (!ensureMsgf(Placements, TEXT("%s has no Placements table"), *GetName()))
	{
		return;
	}
	// The loop counts as a part, so that OnReady also fires when nothing is streamed.
	PartsPending = 1;
	TArray<FLocoPlacementRow*> Rows;
	Placements->GetAllRows(TEXT("ALocoLevel"), Rows);
	for (const FLocoPlacementRow* Row : Rows)
	{
		Place(*Row);
	}
	OnPartShown();
}

void ALocoLevel::Place(const FLocoPlacementRow& Row)
{
	const FTransform& Origin = GetActorTransform();
	const FVector Scale(Row.Mirrored ? -1.0 : 1.0, 1.0, 1.0);
	const FTransform Pose = FTransform(FRotator(0.0, Row.Yaw, 0.0), Row.Location, Scale) * Origin;

	AActor* Actor = nullptr;
	if (const TSoftObjectPtr<UWorld>* Level = Levels.Find(Row.Asset))
	{
		// Unreal mirrors the places of a level's actors but not their turns, so OnPartLoaded does the mirroring.
		const FTransform Unmirrored = FTransform(FRotator(0.0, Row.Yaw, 0.0), Row.Location) * Origin;
		bool bFound = false;
		if (ULevelStreamingDynamic* Part = ULevelStreamingDynamic::LoadLevelInstanceBySoftObjectPtr(this, *Level, Unmirrored, bFound))
		{
			++PartsPending;
			Part->OnLevelShown.AddDynamic(this, &ALocoLevel::OnPartShown);
			if (Row.Mirrored)
			{
				PartsToMirror.Add(Part);
				Part->OnLevelLoaded.AddDynamic(this, &ALocoLevel::OnPartLoaded);
			}
		}
	}
	else if (const TSubclassOf<AActor>* Class = Actors.Find(Row.Asset))
	{
		Actor = GetWorld()->SpawnActor<AActor>(*Class, Pose);
	}
	else if (!Row.Asset.IsEmpty())
	{
		UE_LOG(LogTemp, Warning, TEXT("%s has no level or actor for %s"), *GetName(), *Row.Asset);
	}

	for (int32 Corner = 0; bDrawOutlines && Corner < Row.Outline.Num(); ++Corner)
	{
		const FVector From = Origin.TransformPosition(Row.Outline[Corner]);
		const FVector To = Origin.TransformPosition(Row.Outline[(Corner + 1) % Row.Outline.Num()]);
		DrawDebugLine(GetWorld(), From, To, Row.Kind == TEXT("door") ? FColor::Green : FColor::White, true);
	}
	OnPlaced(Row, Pose, Actor);
}

// A level is loaded before it is posed and its components are registered, so even static actors can still move.
void ALocoLevel::OnPartLoaded()
{
	for (int32 Index = PartsToMirror.Num() - 1; Index >= 0; --Index)
	{
		const ULevel* Loaded = PartsToMirror[Index]->GetLoadedLevel();
		if (!Loaded)
		{
			continue;
		}
		for (const AActor* Actor : Loaded->Actors)
		{
			USceneComponent* Root = Actor ? Actor->GetRootComponent() : nullptr;
			if (Root && !Root->GetAttachParent())
			{
				const FVector Flip(-1.0, 1.0, 1.0);
				const FRotator Turn = Root->GetRelativeRotation();
				Root->SetRelativeLocation_Direct(Root->GetRelativeLocation() * Flip);
				Root->SetRelativeRotation_Direct(FRotator(-Turn.Pitch, -Turn.Yaw, Turn.Roll));
				Root->SetRelativeScale3D_Direct(Root->GetRelativeScale3D() * Flip);
			}
		}
		PartsToMirror.RemoveAtSwap(Index);
	}
}

void ALocoLevel::OnPartShown()
{
	if (--PartsPending == 0)
	{
		OnReady.Broadcast();
	}
}
