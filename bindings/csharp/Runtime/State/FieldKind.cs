namespace Retick.Interop
{
    internal enum FieldKind
    {
        U8 = 1,
        U16,
        U32,
        U64,
        I8,
        I16,
        I32,
        I64,
        Bool,
        Id,
        Fix16,
        Wide,
        Vec3,
        Wide3,
        Fine3,
        Quat,
        FineQuat,
        Bytes,
        Struct,
    }
}
