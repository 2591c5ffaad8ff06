using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Retick.Tests")]
