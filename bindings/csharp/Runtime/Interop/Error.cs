namespace Retick.Interop
{
    /// <summary>The particulars of a failure to read text or stored data.</summary>
    internal unsafe partial struct Error
    {
        public void Check(Status result)
        {
            if (result != Status.Ok && result == Status)
            {
                fixed (byte* text = Message)
                {
                    throw new RetickException(result, Bytes.Text(text), Line);
                }
            }
            result.Check();
        }
    }
}
