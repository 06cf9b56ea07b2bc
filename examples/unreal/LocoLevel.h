#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "LocoRows.h"
#include "LocoLevel.generated.h"

class ULevelStreamingDynamic;

DECLARE_DYNAMIC_MULTICAST_DELEGATE(FLocoLevelReady);

/** Builds a level from a DataTable of FLocoPlacementRow, around this actor. */
UCLASS()
class ALocoLevel : public AActor
{
	GENERATED_BODY()

public:
	ALocoLevel();

	UPROPERTY(EditAnywhere, Category = "Loco")
	TObjectPtr<UDataTable> Placements;

	/** Assets that are streamed in as level instances, by their name in the project. */
	UPROPERTY(EditAnywhere, Category = "Loco")
	TMap<FString, TSoftObjectPtr<UWorld>> Levels;

	/** Assets that are spawned as actors, by their name in the project. */
	UPROPERTY(EditAnywhere, Category = "Loco")
	TMap<FString, TSubclassOf<AActor>> Actors;

	/** Draws every outline, with or without assets. */
	UPROPERTY(EditAnywhere, Category = "Loco")
	bool bDrawOutlines = true;

	/** Fires once every level instance is visible. */
	UPROPERTY(BlueprintAssignable, Category = "Loco")
	FLocoLevelReady OnReady;

protected:
	virtual void BeginPlay() override;

	/** Called for each row, so that the game can lock doors and fill markers. Actor may be null. */
	UFUNCTION(BlueprintImplementableEvent, Category = "Loco")
	void OnPlaced(const FLocoPlacementRow& Row, const FTransform& Pose, AActor* Actor);

private:
	void Place(const FLocoPlacementRow& Row);

	UFUNCTION()
	void OnPartLoaded();

	UFUNCTION()
	void OnPartShown();

	/** Mirrored rooms that are still loading. */
	UPROPERTY()
	TArray<TObjectPtr<ULevelStreamingDynamic>> PartsToMirror;

	int32 PartsPending = 0;
};
