"""A whole campaign in one file. docs/formats.md describes it."""

from campaigns.campaign_file.export import file_pieces
from campaigns.campaign_file.restore import restore_any_size, restore_campaign
from campaigns.campaign_file.schema import BadFile

__all__ = ["BadFile", "file_pieces", "restore_any_size", "restore_campaign"]
