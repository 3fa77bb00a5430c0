from campaigns.campaign_file import file_pieces


def export_campaign(campaign):
    return b"".join(file_pieces(campaign))
