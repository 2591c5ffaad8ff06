namespace Retick
{
#pragma warning disable 1591 // the library's message documents each value
    /// <summary>Why a call failed. <see cref="Library.Message"/> explains each value.</summary>
    public enum Status
    {
        // Any call
        Ok = 0,
        NoMemory,
        BadArgument,
        BadState,
        LimitReached,
        BufferTooSmall,
        Unsupported,
        NotFound,
        BadNumber,
        NumberTooLarge,
        BadMath,
        VersionDiffers,

        // Worlds
        UnknownBody = 100,
        UnknownShape,
        UnknownJoint,
        IdInUse,
        WrongBodyType,
        BadSize,
        BadMass,
        BadPosition,
        BadRotation,
        BadSpeed,
        BadForce,
        BadMaterial,
        BadDamping,
        BadGravity,
        BadTickRate,
        BadDirection,
        BadJointBodies,
        BadJointLimits,
        BadJointSetting,
        BadCharacter,
        BadScene,
        BadFields,
        BadGeometry,
        MissingGeometry,
        UnknownMaterial,
        BadVehicle,
        BadWheel,
        NoHeadroom,

        // Stored data
        IoFailed = 200,
        ForeignData,
        NewerFormat,
        TruncatedData,
        DamagedData,

        // Timelines
        OutsideHistory = 300,
        HistoryFull,
        FrameConfirmed,
        FrameTooFar,
        UnknownSeat,
        Desync,
        EndOfReplay,

        // Networking
        BadAddress = 400,
        AddressInUse,
        Unreachable,
        NotConnected,
        MessageTooLarge,
        MatchFull,
        BadKey,
        WrongKey,
        ProtocolDiffers,
        RevisionDiffers,
        MathDiffers,
        ConfigurationDiffers,
        GameDiffers,
        NotYourSeat,
        Kicked,
        HostLost,
        ProtocolViolation,
        BudgetTooSmall,
        Refused,
        NotAnswered,
        FellBehind,
        SharingMissing,
        CannotMigrate,

        // Invitations
        InvitationMistyped = 500,
        InvitationCut,
        InvitationExpired,
        RendezvousUnreachable,
        RendezvousBusy,
        RoomFull,
        NoPath,
    }
#pragma warning restore 1591
}
